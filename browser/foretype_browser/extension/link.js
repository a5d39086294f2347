// Links one field to its session in the host: reports the field's text, and carries out answers.
"use strict";
/* exported Link */

class Link {
  static SILENCE = 300; // milliseconds without an answer, after which the page gets every key
  static LONGEST_TEXT = 100_000; // UTF-16 units; a longer field gets no help

  isOpen = true;
  #port = chrome.runtime.connect();
  #number = 0;
  /** @type {FieldText | null} */
  #reported = null;
  /** The key that is being pressed, which goes with the next change. */
  #key = { key: "", typed: "" };
  /** @type {string[]} */
  #swallow = [];
  /** @type {Underline[]} */
  #underlines = [];
  #silence = 0;
  #isActive = false; // the field has the focus
  #isBusy = false; // an edit or a composition is under way

  /** @param {Field} field @param {Chips} chips */
  constructor(field, chips) {
    this.field = field;
    this.chips = chips;
    this.#port.onMessage.addListener((answer) => this.#hear(answer));
    this.#port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError;
      this.isOpen = false;
      this.#hide();
    });
  }

  activate() {
    this.#isActive = true;
    this.report();
  }

  blur() {
    this.#hide();
    if (this.#isActive) this.#send({ type: "blur" });
    this.#isActive = this.#isBusy = false;
    this.#reported = null;
    this.#key = { key: "", typed: "" };
  }

  close() {
    this.blur();
    this.isOpen = false;
    this.#port.disconnect();
  }

  /**
   * The user has pressed a key. Returns whether it is kept from the page.
   * @param {string} key @param {string} typed @param {boolean} isRepeat
   */
  press(key, typed, isRepeat) {
    this.activate();
    const isChipKey = !typed && this.chips.shown.some((chip) => chip?.keys.includes(key));
    const isSwallowed = !isRepeat && (isChipKey || this.#swallow.includes(key));
    this.#swallow = [];
    this.#key = isSwallowed ? { key: "", typed: "" } : { key, typed };
    if (isSwallowed) this.#send({ type: "swallowed", key });
    else if (key === "escape") this.#send({ type: "escape" });
    else if (key.split("+").includes("enter")) this.#send({ type: "enter" });
    return isSwallowed;
  }

  /** @param {Chip} chip */
  click(chip) {
    this.report();
    this.#send({ type: "click", text: chip.text });
  }

  startComposing() {
    this.#isBusy = true;
    this.#swallow = [];
    this.chips.hide();
  }

  finishComposing() {
    this.#isBusy = false;
  }

  /** @param {string} text A dead key's letter counts as typed, but an input method's words do not. */
  noteTyped(text) {
    if (!this.#isBusy) this.#key = { key: "", typed: [...text].length === 1 ? text : "" };
  }

  /** Tell the host the field's text, if that or the selection has changed. */
  report() {
    if (!this.#isActive || this.#isBusy) return;
    const text = this.field.read();
    if (!text || Link.#joined(text).length > Link.LONGEST_TEXT) {
      this.#reported = null;
      this.#hide();
    } else if (!this.#isReported(text)) {
      this.#moveUnderlines(text);
      this.#reported = text;
      this.#send({ type: "text", ...this.#key, ...text });
      this.#key = { key: "", typed: "" };
    }
  }

  /** The field has scrolled or moved. */
  redraw() {
    if (!this.#isActive || !this.#reported || !this.isOpen) return;
    this.field.underline(this.#underlines);
    this.chips.follow(this.field);
  }

  /** @param {PageMessage} message */
  #send(message) {
    if (!this.isOpen) return;
    this.#swallow = [];
    this.#port.postMessage({ ...message, number: ++this.#number });
    if (message.type !== "blur") this.#silence ||= setTimeout(() => this.#hide(), Link.SILENCE);
  }

  /** @param {Answer} answer */
  #hear(answer) {
    this.report();
    if (answer.number !== this.#number || !this.#reported || this.#isBusy) return;
    clearTimeout(this.#silence);
    this.#silence = 0;
    if (answer.selection) {
      void this.#apply(answer.edits, answer.selection);
      return;
    }
    this.#swallow = answer.swallow;
    this.#underlines = answer.underlines ?? [];
    this.field.underline(this.#underlines);
    if (answer.chips) this.chips.show(answer.chips, this.field);
  }

  /**
   * Make each edit as the user would, so that the page's editor and its undo both see it.
   * No key can come between the steps, as they wait only for the page's microtasks.
   * @param {Edit[]} edits @param {[number, number]} selection
   */
  async #apply(edits, selection) {
    const old = /** @type {FieldText} */ (this.#reported);
    let expected = Link.#joined(old);
    let [start, end] = [old.before.length, old.before.length + old.selected.length];
    this.#isBusy = true;
    try {
      for (const [from, to, text] of edits.toReversed()) {
        this.field.select(from, to);
        if (
          this.field.read()?.selected !== expected.slice(from, to) ||
          !this.#fits(text, to - from)
        )
          break;
        document.execCommand(text ? "insertText" : "delete", false, text);
        for (let turn = 0; turn < 5; turn++) await null;
        const now = this.field.read();
        if (!now) return;
        const growth = Link.#joined(now).length - expected.length;
        if (from < end || to === end) [start, end] = [Math.max(0, start + growth), end + growth];
        expected = expected.slice(0, from) + text + expected.slice(to);
        if (Link.#joined(now) !== expected) break;
        if (from === edits[0][0]) [start, end] = selection;
      }
      this.field.select(...(edits.length ? /** @type {const} */ ([start, end]) : selection));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    } finally {
      this.#isBusy = false;
      this.#key = { key: "", typed: "" };
      const text = this.field.read();
      if (text && this.#isReported(text)) this.#reported = null; // so that the host hears of it
      this.report();
    }
  }

  /**
   * A browser cuts off what does not fit in a text area, which would lose the user's letters.
   * @param {string} text @param {number} replaced
   */
  #fits(text, replaced) {
    const area = this.field.element;
    if (!(area instanceof HTMLTextAreaElement) || area.maxLength < 0) return true;
    return area.value.length - replaced + text.length <= area.maxLength;
  }

  /** @param {FieldText} text Until the host answers, underlines away from the change move with it. */
  #moveUnderlines(text) {
    const old = this.#reported;
    const growth = Link.#joined(text).length - (old ? Link.#joined(old).length : 0);
    if (old && !growth) return;
    const cursor = Math.min(text.before.length, old?.before.length ?? 0);
    const kept = old ? this.#underlines.filter(([from, to]) => to < cursor || from > cursor) : [];
    this.#underlines = kept.map(([from, to, style]) =>
      from > cursor
        ? [Math.max(cursor, from + growth), Math.max(cursor, to + growth), style]
        : [from, to, style],
    );
  }

  /** @param {FieldText} text */
  #isReported({ before, selected, after }) {
    const old = this.#reported;
    return old?.before === before && old.selected === selected && old.after === after;
  }

  #hide() {
    clearTimeout(this.#silence);
    this.#silence = 0;
    this.#swallow = [];
    this.#underlines = [];
    if (!this.#isActive) return; // the chips may be another field's by now
    this.chips.hide();
    this.field.hide();
  }

  /** @param {FieldText} text */
  static #joined({ before, selected, after }) {
    return before + selected + after;
  }
}
