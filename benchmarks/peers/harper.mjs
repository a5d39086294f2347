// Harper's findings for a JSON list of texts on standard input. The argument is a folder that has
// harper.js in its node_modules.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const dist = pathToFileURL(`${process.argv[2]}/node_modules/harper.js/dist/`);
const { LocalLinter, SuggestionKind } = await import(new URL("index.js", dist));
const { binary } = await import(new URL("binary.js", dist));
const linter = new LocalLinter({ binary });

// What takes the place of the lint's text. An insertion keeps that text, and adds to it.
function replacement(lint, suggestion) {
  const kept = suggestion.kind() === SuggestionKind.InsertAfter ? lint.get_problem_text() : "";
  return kept + suggestion.get_replacement_text();
}

const results = [];
for (const text of JSON.parse(readFileSync(0, "utf8"))) {
  const lints = await linter.lint(text, { language: "plaintext", dedup: false });
  results.push(
    lints.map((lint) => ({
      start: lint.span().start,
      end: lint.span().end,
      kind: lint.lint_kind(),
      suggestions: lint.suggestions().map((each) => replacement(lint, each)),
    })),
  );
}
console.log(JSON.stringify(results));
