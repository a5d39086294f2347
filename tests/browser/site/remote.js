// Runs the scripts that a test sends, and notes every key that the page hears.
const heard = [];
addEventListener("keydown", (event) => heard.push(event.key), true);

const $ = (id) => document.getElementById(id);
const textOf = (element) => element.value ?? element.innerText.replaceAll("\u00a0", " ").replace(/\n$/, "");

// The page's top left corner on the screen, and the size of a CSS pixel.
function corner() {
  const scale = devicePixelRatio;
  if ("mozInnerScreenX" in window) return [mozInnerScreenX * scale, mozInnerScreenY * scale, scale];
  return [screenX, screenY + outerHeight - innerHeight * scale, scale];
}

// A point on the chips. A page can find out where they are, but not what they say.
function chipsAt() {
  for (let y = 0; y < innerHeight; y += 10) {
    for (let x = 0; x < innerWidth; x += 10) {
      if (document.elementFromPoint(x, y)?.style.display === "contents") return [x + 40, y + 15];
    }
  }
  return null;
}

// Leaves for a page that goes straight back. It ends only if the browser has kept this page.
function comeBack() {
  location = "back.html";
  return new Promise((done) => (onpageshow = () => done()));
}

function addFrame(site) {
  const frame = Object.assign(document.createElement("iframe"), { id: "frame" });
  frame.src = `http://${site}.localhost:${location.port}/frame.html`;
  document.body.prepend(frame);
  return new Promise((done) => (frame.onload = () => done(frame.focus())));
}

// It also puts the focus in the frame's field.
function textOfFrame() {
  $("frame").contentWindow.postMessage("focus", "*");
  return new Promise((done) => (onmessage = (event) => done(event.data)));
}

addEventListener("load", async () => {
  let body = "";
  while (window === top) {
    const script = await (await fetch(`/${location.search}`, { method: "POST", body, keepalive: true })).text();
    try {
      body = script && JSON.stringify({ value: await (0, eval)(script) });
    } catch (error) {
      body = JSON.stringify({ error: String(error) });
    }
  }
});
