// Decides which elements Foretype may serve. One-line inputs are never among them.
"use strict";
/* exported Guards */

class Guards {
  static LEFT_ALONE = [
    "[data-gramm=false]",
    "[data-lt-active=false]",
    "[role=combobox]:not([aria-multiline=true])",
    "[role=searchbox]",
    "[aria-multiline=false]",
    ".cm-editor, .CodeMirror, .monaco-editor, .ace_editor, .xterm, pre, code",
  ].join();

  /** @type {WeakSet<Element>} The forms that have had a password field. */
  #loginForms = new WeakSet();
  #observer = new MutationObserver((records) => this.#follow(records));

  /** A page may replace a password field to reveal it, so forms are watched from now on. */
  watch() {
    const changes = { subtree: true, childList: true, attributeFilter: ["type"] };
    this.#observer.observe(document, { ...changes, attributeOldValue: true });
    document.querySelectorAll("input[type=password]").forEach((input) => this.notice(input));
  }

  rest() {
    this.#observer.disconnect();
  }

  /** @param {EventTarget | undefined} target Anything that may be a password field. */
  notice(target) {
    if (target instanceof HTMLInputElement && target.type === "password" && target.form) {
      this.#loginForms.add(target.form);
    }
  }

  /**
   * The text area or the rich text that holds a key's target, if it may be served.
   * @param {EventTarget | undefined} target
   */
  fieldOf(target) {
    if (!(target instanceof HTMLElement) || target instanceof HTMLInputElement) return null;
    let element = target;
    if (target instanceof HTMLTextAreaElement) {
      if (target.readOnly) return null;
    } else {
      if (!element.isContentEditable) return null;
      while (element.parentElement?.isContentEditable) element = element.parentElement;
    }
    return element !== document.documentElement && this.allows(element) ? element : null;
  }

  /** @param {HTMLElement} field */
  allows(field) {
    const masking = getComputedStyle(field).getPropertyValue("-webkit-text-security");
    const isSecret = /password|one-time-code|cc-/.test(field.getAttribute("autocomplete") ?? "");
    if (isSecret || (masking && masking !== "none")) return false;
    /** @type {Element | null} */
    let element = field;
    while (element) {
      const form = element instanceof HTMLTextAreaElement ? element.form : element.closest("form");
      form?.querySelectorAll("input[type=password]").forEach((input) => this.notice(input));
      if (element.closest(Guards.LEFT_ALONE) || (form && this.#loginForms.has(form))) return false;
      const root = element.getRootNode();
      element = root instanceof ShadowRoot ? root.host : null;
    }
    return true;
  }

  /** @param {MutationRecord[]} records */
  #follow(records) {
    for (const { target, oldValue, addedNodes, removedNodes } of records) {
      const form = target instanceof Element ? target.closest("form") : null;
      const hasPassword = [...addedNodes, ...removedNodes].some(
        (node) =>
          node instanceof Element &&
          (node.matches("input[type=password]") || node.querySelector("input[type=password]")),
      );
      if (form && (hasPassword || oldValue?.toLowerCase() === "password"))
        this.#loginForms.add(form);
      if (hasPassword) {
        document.querySelectorAll("input[type=password]").forEach((input) => this.notice(input));
      }
    }
  }
}
