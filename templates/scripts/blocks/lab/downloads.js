// The reader's code as a notebook or a script. Both come from the notebook that the build made with the starter code.
import { download, find } from "explainer/lib/dom";

/** @typedef {{id: string, cell_type: string, source: string}} Cell */

/**
 * @param {HTMLElement} root
 * @param {() => string} code
 */
export function mountDownloads(root, code) {
  const link = find(root, ".lab-files a", HTMLAnchorElement);

  function notebook() {
    const bytes = Uint8Array.from(atob(link.href.split(",")[1]), (letter) => letter.charCodeAt(0));
    /** @type {{cells: Cell[]}} */
    const made = JSON.parse(new TextDecoder().decode(bytes));
    return { ...made, cells: made.cells.map((cell) => (cell.id === "lab" ? { ...cell, source: code() } : cell)) };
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
