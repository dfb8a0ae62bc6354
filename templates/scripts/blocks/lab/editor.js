// A real textarea, for touch, keyboards and screen readers, laid over a coloured and numbered copy of its text.
import { element, find, isShortcut } from "explainer/lib/dom";

const INDENT = "    ";
const LETTER_EMS = 0.6;
// Each group is named for its class in highlight.css.
const TOKENS = new RegExp(
  [
    /(?<c>#.*)/,
    /(?<s>(?:\b[rbf]{1,2})?(?:"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:\\.|[^"\n])*"?|'(?:\\.|[^'\n])*'?))/,
    /(?<m>\b\d[\d_]*\.?\d*(?:e[-+]?\d+)?)/,
    /\b(?<k>and|as|assert|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield|None|True|False)\b/,
    /(?<nf>(?<=\b(?:def|class) )\w+)/,
    /\w+|[\s\S]/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);

// A reader who only tabs through the page must not be caught in an editor.
let tabbing = false;
/** @param {KeyboardEvent} event */
function noteTab({ type, key }) {
  tabbing = type === "keydown" && key === "Tab";
}
addEventListener("keydown", noteTab, { capture: true });
addEventListener("keyup", noteTab, { capture: true });

/** @param {string} code */
function colouredLines(code) {
  const lines = [element("span")];
  for (const { 0: token, groups = {} } of code.matchAll(TOKENS)) {
    const kind = Object.keys(groups).find((name) => groups[name]);
    token.split("\n").forEach((text, index) => {
      if (index) lines.push(element("span"));
      lines[lines.length - 1].append(kind ? element("span", { class: kind }, text) : text);
    });
  }
  for (const line of lines) line.normalize();
  return lines;
}

/**
 * Code copied from a page or a document may hold no-break and zero-width spaces, which Python takes only in a string.
 * @param {string} code
 */
export const withPlainSpaces = (code) =>
  code.replace(TOKENS, (token) => (/^[\u200b\ufeff]$/.test(token) ? "" : token.replace(/^\p{Zs}$/u, " ")));

export class Editor {
  #copy;
  #tabLeaves = false;
  #replacing = false;

  /**
   * @param {HTMLElement} root
   * @param {() => void} run
   */
  constructor(root, run) {
    const field = find(root, "textarea", HTMLTextAreaElement);
    this.field = field;
    this.#copy = find(root, ".lab-sheet pre");
    field.addEventListener("input", () => this.#paint());
    const frame = find(root, ".lab-editor");
    // A browser scrolls only as far as the caret, which leaves the starts of the lines out of view.
    field.addEventListener("input", () => this.#caretFits(frame) && frame.scrollTo(0, 0));
    field.addEventListener("blur", () => frame.scrollTo(0, 0));
    field.addEventListener("focus", () => (this.#tabLeaves = tabbing));
    field.addEventListener("pointerdown", () => (this.#tabLeaves = false));
    field.addEventListener("keydown", (event) => this.#onKey(event, run));
    // A phone's keyboard reports no keys, only what they would insert.
    field.addEventListener("beforeinput", (event) => {
      const newLine = event.inputType === "insertLineBreak" && this.#newLine();
      if (newLine || (event.inputType === "deleteContentBackward" && this.#deleteIndent())) event.preventDefault();
    });
    for (const key of root.querySelectorAll(".lab-keys button")) {
      // The field keeps the focus, and so the phone its keyboard.
      key.addEventListener("mousedown", (event) => event.preventDefault());
      key.addEventListener("click", () => {
        const sign = key.getAttribute("data-sign");
        if (sign) this.#replace(sign);
        else this.#shift(Number(key.getAttribute("data-indent")));
      });
    }
    this.#paint();
  }

  get code() {
    return this.field.value;
  }

  set code(code) {
    this.field.value = code;
    this.#paint();
  }

  /** @param {number | null} [line] the line of an error, counted from 1; the mark lasts until the next edit */
  markLine(line) {
    for (const [index, row] of [...this.#copy.children].entries()) row.classList.toggle("at-fault", index + 1 === line);
  }

  #paint() {
    this.#copy.replaceChildren(...colouredLines(this.code));
    this.field.scrollTo(0, 0);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {() => void} run
   */
  #onKey(event, run) {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    const { selectionStart: start, selectionEnd: end } = this.field;
    if (event.isComposing || key === "Shift") return;
    if (key === "Enter" && (ctrlKey || metaKey)) run();
    // The first Escape only frees Tab. A second goes on, to leave full screen.
    else if (key === "Escape" && !this.#tabLeaves) this.#tabLeaves = true;
    else if (key !== "Tab") {
      this.#tabLeaves = key === "Escape";
      return;
    } else if (this.#tabLeaves || isShortcut(event)) return;
    else if (shiftKey || start !== end) this.#shift(shiftKey ? -1 : 1);
    else this.#replace(INDENT.slice(this.#beforeCaret().length % INDENT.length));
    event.preventDefault();
  }

  /** @param {HTMLElement} frame */
  #caretFits(frame) {
    const { fontSize, paddingLeft } = getComputedStyle(this.field);
    const letters = this.#beforeCaret().replaceAll("\t", INDENT).length + 2;
    return parseFloat(paddingLeft) + letters * LETTER_EMS * parseFloat(fontSize) < frame.clientWidth;
  }

  #beforeCaret() {
    return this.code.slice(0, this.field.selectionStart).split("\n").pop() ?? "";
  }

  /** The line break that this inserts comes back here in some browsers, and is then let through. */
  #newLine() {
    if (this.#replacing) return false;
    const line = this.#beforeCaret();
    let indent = /^[ \t]*/.exec(line)?.[0] ?? "";
    if (/^[^#]*[:([{]\s*(#.*)?$/.test(line)) indent += INDENT;
    else if (/^\s*(return\b|pass$|break$|continue$)/.test(line)) indent = indent.slice(INDENT.length);
    this.#replace(`\n${indent}`);
    return true;
  }

  #deleteIndent() {
    const { selectionStart: start, selectionEnd: end } = this.field;
    const line = this.#beforeCaret();
    if (start !== end || !/^ +$/.test(line)) return false;
    this.#replace("", start - (line.length % INDENT.length || INDENT.length), end);
    return true;
  }

  /** @param {number} direction 1 indents the selected lines, and -1 takes an indent away */
  #shift(direction) {
    const { selectionStart: start, selectionEnd: end } = this.field;
    const from = start - this.#beforeCaret().length;
    const to = `${this.code}\n`.indexOf("\n", Math.max(start, end - 1));
    const lines = this.code.slice(from, to);
    const shifted = direction > 0 ? lines.replace(/^/gm, INDENT) : lines.replace(/^( {1,4}|\t)/gm, "");
    if (shifted === lines) return;
    this.#replace(shifted, from, to);
    const caret = Math.max(from, end + shifted.length - lines.length);
    this.field.setSelectionRange(start === end ? caret : from, caret);
  }

  /** @param {string} text */
  #replace(text, start = this.field.selectionStart, end = this.field.selectionEnd) {
    this.field.focus();
    this.field.setSelectionRange(start, end);
    this.#replacing = true;
    // Though deprecated, this is the only way to edit that the browser's Undo knows of.
    document.execCommand(text ? "insertText" : "delete", false, text);
    this.#replacing = false;
  }
}
