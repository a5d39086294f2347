// Passes messages between the pages and the host, and decides what each page is allowed.
// A page cannot forge a port's sender, so every permission is taken from that.
"use strict";

const HOST = "org.foretype.host";
const IDLE = 10 * 60 * 1000; // milliseconds without a key, after which the host's memory is freed

/** @type {chrome.runtime.Port | null} */
let host = null;
/** @type {Map<number, chrome.runtime.Port>} */
const fields = new Map();
/** @type {((status: HostStatus) => void)[]} */
const statusWanted = [];
let lastField = 0;
let idleTimer = 0;

/** @param {object} message */
function tellHost(message) {
  if (!host) {
    host = chrome.runtime.connectNative(HOST);
    host.onMessage.addListener(hearHost);
    host.onDisconnect.addListener(dropHost);
  }
  host.postMessage(message);
  clearTimeout(idleTimer);
  idleTimer = setTimeout(dropHost, IDLE);
}

/** @param {{ type?: string, field: number } & HostStatus} message */
function hearHost(message) {
  if (message.type === "status") {
    statusWanted.shift()?.(message);
  } else if (message.type === "closed") {
    fields.get(message.field)?.disconnect();
    fields.delete(message.field);
  } else {
    fields.get(message.field)?.postMessage(message);
  }
}

function dropHost() {
  void chrome.runtime.lastError; // reading it keeps Chromium from logging it
  host?.disconnect();
  host = null;
  fields.forEach((port) => port.disconnect());
  fields.clear();
  const problem =
    "The Foretype program cannot be reached. Open Foretype, then Settings, then Elsewhere, " +
    "and turn on “Use Foretype in my browser”.";
  statusWanted.splice(0).forEach((reply) => reply({ problem }));
}

/**
 * A frame is trusted only inside a page that is trusted too.
 * @param {chrome.runtime.MessageSender | undefined} sender
 */
async function permissionsOf(sender) {
  if (!sender?.origin || !sender.tab?.url) return null;
  const top = new URL(sender.tab.url).origin;
  /** @type {Record<string, Site | undefined>} */
  const sites = await chrome.storage.local.get([sender.origin, top]);
  const site = sites[sender.origin];
  if (!site?.on) return null;
  const trusted = Boolean(site.trusted && sites[top]?.trusted);
  return { trusted, learns: trusted && !sender.tab.incognito, tab: Boolean(site.tab) };
}

// Each field opens a port of its own.
chrome.runtime.onConnect.addListener((port) => {
  const field = ++lastField;
  const opened = permissionsOf(port.sender).then((permissions) => {
    if (permissions) {
      fields.set(field, port);
      tellHost({ type: "open", field, ...permissions });
    } else {
      port.disconnect();
    }
  });
  port.onMessage.addListener(async (message) => {
    await opened;
    if (fields.has(field) && message.type !== "open") tellHost({ ...message, field });
  });
  port.onDisconnect.addListener(async () => {
    void chrome.runtime.lastError;
    await opened;
    if (fields.delete(field)) tellHost({ type: "close", field });
  });
});

chrome.runtime.onMessage.addListener((message, _sender, reply) => {
  if (message !== "status") return false;
  statusWanted.push(reply);
  tellHost({ type: "status" });
  return true; // the reply comes later
});
