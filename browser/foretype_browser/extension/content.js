// Listens to a frame's events, ahead of the page's own scripts, and passes them to the field's link.
// Nothing is read or sent until the user has turned the site on and pressed a key in the field.
"use strict";
/* global Chips, Guards, Link, RichText, TextArea */

(() => {
  const RETRY = 5000; // milliseconds before a host that has gone is started again
  const IS_MAC = navigator.userAgent.includes("Mac OS");
  const MODIFIERS = ["Alt", "AltGraph", "CapsLock", "Control", "Meta", "Shift"];

  const guards = new Guards();
  const chips = new Chips();
  /** @type {Map<HTMLElement, Link>} */
  const links = new Map();
  /** @type {Link | undefined} */
  let current;
  let isOn = false;
  let hasField = false;
  let linkedAt = -RETRY;
  let swallowedCode = "";
  /** @type {string | undefined} What the user is composing, as with a dead key. */
  let composed;

  async function readChoice() {
    /** @type {Record<string, Site | undefined>} */
    const sites = await chrome.storage.local.get(origin);
    isOn = Boolean(sites[origin]?.on);
    closeLinks();
    if (isOn) guards.watch();
    else guards.rest();
  }

  function closeLinks() {
    links.forEach((link) => link.close());
    links.clear();
    current = undefined;
  }

  /** @param {HTMLElement} element */
  function linkOf(element) {
    const known = links.get(element);
    if (known && (known.isOpen || performance.now() < linkedAt + RETRY)) return known;
    if (!chrome.runtime?.id) return undefined; // the extension has been removed or updated
    for (const [other, link] of links) {
      if (!other.isConnected) link.close();
      if (!link.isOpen) links.delete(other);
    }
    const field =
      element instanceof HTMLTextAreaElement ? new TextArea(element) : new RichText(element);
    links.set(element, new Link(field, chips));
    linkedAt = performance.now();
    return links.get(element);
  }

  /** @param {Link | undefined} link */
  function focus(link) {
    if (link !== current) current?.blur();
    current = link;
  }

  /** @param {KeyboardEvent} event Its name as in protocol.d.ts. Qt calls the Command key "ctrl". */
  function nameOf(event) {
    const [ctrl, meta] = IS_MAC ? [event.metaKey, event.ctrlKey] : [event.ctrlKey, event.metaKey];
    const key = /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key.toLowerCase();
    const parts = [
      key,
      ctrl && "ctrl",
      meta && "meta",
      event.altKey && "alt",
      event.shiftKey && "shift",
    ];
    const name = parts.filter(Boolean).sort().join("+");
    return name === "ctrl+z" ? "undo" : name;
  }

  /** @param {KeyboardEvent} event */
  function typedBy(event) {
    const isCommand = event.ctrlKey || event.metaKey || (event.altKey && !IS_MAC);
    const types = [...event.key].length === 1 && (!isCommand || event.getModifierState("AltGraph"));
    return types ? event.key : "";
  }

  /** @param {Event} event */
  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** Editors change their text in their own handlers, so it is read once those have run. */
  function reportSoon() {
    setTimeout(report);
  }

  function report() {
    if (current && !guards.allows(current.field.element)) focus(undefined);
    current?.report();
  }

  /**
   * @template {keyof GlobalEventHandlersEventMap} Type
   * @param {Type} type @param {(event: GlobalEventHandlersEventMap[Type]) => void} handle
   */
  function listen(type, handle) {
    const options = { capture: true, passive: type === "scroll" };
    addEventListener(
      type,
      (event) => isOn && event.isTrusted && handle(/** @type {any} */ (event)),
      options,
    );
  }

  listen("keydown", (event) => {
    if (MODIFIERS.includes(event.key)) return;
    const element = guards.fieldOf(event.composedPath()[0]);
    focus(element ? linkOf(element) : undefined);
    if (!current || event.isComposing) return;
    if (current.press(nameOf(event), typedBy(event), event.repeat)) {
      swallowedCode = event.code;
      swallow(event);
    } else {
      reportSoon();
    }
  });
  listen("keyup", (event) => {
    if (event.code !== swallowedCode) return;
    swallowedCode = "";
    swallow(event);
  });
  listen("input", (event) => {
    if (current?.field instanceof TextArea && !(/** @type {InputEvent} */ (event).isComposing)) {
      current.redraw();
    }
    reportSoon();
  });
  listen("beforeinput", (event) => {
    if (event.inputType === "insertText") current?.noteTyped(event.data ?? "");
  });
  listen("selectionchange", reportSoon);
  listen("compositionstart", () => {
    composed = "";
    current?.startComposing();
  });
  listen("compositionupdate", (event) => (composed = event.data));
  // Chromium does not mark this event as the user's own, so its text is taken from those before it.
  addEventListener(
    "compositionend",
    () => {
      if (composed === undefined) return;
      current?.finishComposing();
      current?.noteTyped(composed);
      composed = undefined;
      reportSoon();
    },
    true,
  );
  listen("focusout", () => focus(undefined));
  listen("scroll", () => current?.redraw());
  listen("resize", () => current?.redraw());

  listen("pointerdown", (event) => {
    const chip = chips.isTargetOf(event) && event.button === 0 && chips.at(event);
    if (chip) current?.click(chip);
  });
  // A field that the user comes back to has its underlines again.
  listen("focusin", (event) => {
    const element = guards.fieldOf(event.composedPath()[0]);
    if (!element || !links.get(element)?.isOpen) return;
    focus(links.get(element));
    setTimeout(() => current?.activate());
  });
  // The field keeps the focus, and the page hears nothing of a click on the chips.
  for (const type of /** @type {const} */ ([
    "pointerdown",
    "mousedown",
    "pointerup",
    "mouseup",
    "click",
  ])) {
    listen(type, (event) => chips.isTargetOf(event) && swallow(event));
  }

  addEventListener(
    "focusin",
    (event) => {
      guards.notice(event.composedPath()[0]);
      hasField ||= Boolean(guards.fieldOf(event.composedPath()[0]));
    },
    true,
  );
  // The popup asks which frames the user writes in, so that each can be turned on.
  chrome.runtime.onMessage.addListener((message) => {
    if (message === "where" && (hasField || window === top))
      chrome.runtime.sendMessage("here").catch(() => {});
  });
  // Chromium keeps a page for the Back button, but closes its ports without telling it.
  addEventListener("pagehide", closeLinks);
  addEventListener("pageshow", (event) => event.persisted && readChoice());
  chrome.storage.onChanged.addListener(readChoice);
  void readChoice();
})();
