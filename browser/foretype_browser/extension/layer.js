// Shows an element above the whole page, where the page can neither read it nor restyle it.
"use strict";
/* exported Layer */

class Layer {
  /** What the page sees of it: an empty element that takes no room. */
  host = document.createElement("div");

  /** @param {HTMLElement} content */
  constructor(content) {
    this.content = content;
    content.popover = "manual";
    content.style.cssText = "all: initial; position: fixed; display: block; box-sizing: border-box";
    this.host.style.cssText = "all: initial !important; display: contents !important";
    this.host.attachShadow({ mode: "closed" }).append(content);
  }

  /** @param {HTMLElement} field Outside a modal dialog, nothing could be clicked. */
  showOver(field) {
    const parent = field.closest("dialog:modal") ?? document.documentElement;
    if (this.host.parentNode !== parent) parent.append(this.host);
    if (!this.content.matches(":popover-open")) this.content.showPopover();
  }

  hide() {
    this.host.remove();
  }

  /** False if the page has hidden it, as it might to steal a click. */
  get isVisible() {
    const checks = { opacityProperty: true, visibilityProperty: true };
    return this.content.matches(":popover-open") && this.content.checkVisibility(checks);
  }
}
