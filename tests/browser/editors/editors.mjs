// The editors that sites commonly use. Each gives its element, and its text by its own model.
import { registerRichText } from "@lexical/rich-text";
import { EditorView as CodeView } from "@codemirror/view";
import { $getRoot, createEditor } from "lexical";
import { baseKeymap } from "prosemirror-commands";
import { keymap } from "prosemirror-keymap";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import Quill from "quill";
import { createElement, useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

const place = () => document.body.appendChild(document.createElement("div"));

let reactText = "";
function Controlled() {
  const [value, setValue] = useState("");
  reactText = value;
  return createElement("textarea", { value, onChange: (event) => setValue(event.target.value) });
}
flushSync(() => createRoot(place()).render(createElement(Controlled)));

const prose = new EditorView(place(), {
  state: EditorState.create({ schema, plugins: [keymap(baseKeymap)] }),
});
const quill = new Quill(place());
const lexical = createEditor();
lexical.setRootElement(Object.assign(place(), { contentEditable: true }));
registerRichText(lexical);
const code = new CodeView({ parent: place() });

window.editors = {
  React: { element: document.querySelector("textarea"), text: () => reactText },
  ProseMirror: {
    element: prose.dom,
    text: () => prose.state.doc.textBetween(0, prose.state.doc.content.size, "\n"),
  },
  Quill: { element: quill.root, text: () => quill.getText().slice(0, -1) },
  Lexical: {
    element: lexical.getRootElement(),
    text: () => lexical.read(() => $getRoot().getTextContent().replaceAll("\n\n", "\n")),
  },
  CodeMirror: { element: code.contentDOM, text: () => code.state.doc.toString() },
};
