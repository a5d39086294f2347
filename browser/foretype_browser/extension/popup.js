// Shows the choices for the page's site, and for any frame in it where the user has been writing.
"use strict";

(() => {
  const shown = new Set();

  /** @param {string} selector */
  const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

  /** @param {string} site */
  async function addSite(site) {
    if (shown.has(site) || !/^https?:/.test(site)) return;
    shown.add(site);
    const template = /** @type {HTMLTemplateElement} */ (find("template"));
    const form = document.importNode(template.content, true);
    const boxes = [...form.querySelectorAll("input")];
    /** @type {Record<string, Record<string, boolean> | undefined>} */
    const sites = await chrome.storage.local.get(site);
    const [on, ...others] = boxes;
    const followSwitch = () => others.forEach((box) => (box.disabled = !on.checked));
    for (const box of boxes) {
      box.checked = Boolean(sites[site]?.[box.name]);
      box.addEventListener("change", () => {
        if (on.checked) {
          const choices = Object.fromEntries(boxes.map((each) => [each.name, each.checked]));
          void chrome.storage.local.set({ [site]: choices });
        } else {
          others.forEach((each) => (each.checked = false));
          void chrome.storage.local.remove(site);
        }
        followSwitch();
      });
    }
    followSwitch();
    /** @type {HTMLElement} */ (form.querySelector("legend")).textContent = new URL(site).host;
    find("main").append(form);
    find("#no-site").hidden = true;
    if (shown.size === 1) on.focus();
  }

  chrome.runtime.onMessage.addListener((message, sender) => {
    if (message === "here" && sender.origin) void addSite(sender.origin);
  });
  chrome.tabs.query({ active: true, currentWindow: true }).then(([tab]) => {
    if (tab?.id !== undefined) chrome.tabs.sendMessage(tab.id, "where").catch(() => {});
  });
  chrome.runtime.sendMessage("status").then((/** @type {HostStatus} */ status) => {
    const ready = status.private ? "Foretype is ready. Private mode is on." : "Foretype is ready.";
    find("#status").textContent = status.problem || ready;
    find("#status").classList.toggle("problem", Boolean(status.problem));
  });
})();
