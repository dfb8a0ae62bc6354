// The reader's code as a notebook or a script. Both come from the notebook that the build made with the starter code.
import { withPlainSpaces } from "explainer/blocks/lab/editor";
import { download, find } from "explainer/lib/dom";
import { data } from "explainer/lib/page";

/** @typedef {{id: string, cell_type: string, source: string}} Cell */

/**
 * @param {HTMLElement} root
 * @param {() => string} code
 */
export function mountDownloads(root, code) {
  const link = find(root, ".lab-files a", HTMLAnchorElement);

  function notebook() {
    /** @type {{cells: Cell[]}} */
    const made = data(JSON.parse(root.dataset.setup ?? "").notebook);
    /** @type {Record<string, string>} */
    const sources = { lab: withPlainSpaces(code()), package: data("lab-package") };
    return { ...made, cells: made.cells.map((cell) => ({ ...cell, source: sources[cell.id] ?? cell.source })) };
  }

  link.addEventListener("click", (event) => {
    event.preventDefault();
    download(link.download, JSON.stringify(notebook(), null, 1), "application/x-ipynb+json");
  });
  find(root, "[data-do=script]").addEventListener("click", () => {
    const sources = notebook().cells.flatMap((cell) => (cell.cell_type === "code" ? cell.source.trimEnd() : []));
    // With a prefix, it cannot hide a module that it imports.
    download(`lab-${link.download.replace(/ipynb$/, "py")}`, `${sources.join("\n\n\n")}\n`, "text/x-python");
  });
}
