// CodeMirror, set up for short Python exercises. The build bundles this file.
import {
  defaultKeymap, history, historyKeymap, indentLess, indentMore, redo, undo,
} from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching, indentOnInput, indentUnit, syntaxHighlighting,
} from "@codemirror/language";
import { Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

// A line that wraps goes on below its own start, so that the blocks stay plain.
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const marks = [];
  for (let n = 1; n <= doc.lines; n++) {
    const line = doc.line(n);
    const style = `--hang: ${Math.min(line.text.search(/\S|$/), 16) + 2}ch`;
    marks.push(Decoration.line({ attributes: { style } }).range(line.from));
  }
  return Decoration.set(marks);
});

/** The one stretch in which two texts differ, so that edits round it can still be undone. */
function difference(before, after) {
  const most = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  while (from < most && before[from] === after[from]) from++;
  while (from + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

export function createEditor({ parent, code, label, onChange, onRun }) {
  // Tab indents only once editing has begun, so that it can also pass through.
  let isEditing = false;
  const run = () => (onRun(), true);
  const ifEditing = (command) => (view) => isEditing && command(view);
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      python(),
      indentUnit.of("    "),
      indentOnInput(),
      syntaxHighlighting(classHighlighter),
      bracketMatching(),
      history(),
      lineNumbers(),
      EditorView.lineWrapping,
      hangingIndent,
      keymap.of([
        { key: "Shift-Enter", run },
        { key: "Mod-Enter", run },
        { key: "Escape", run: () => (isEditing = false) },
        { key: "Tab", run: ifEditing(indentMore), shift: ifEditing(indentLess) },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.domEventObservers({
        pointerdown: () => (isEditing = true),
        blur: () => (isEditing = false),
        keydown(event) {
          isEditing ||= !["Tab", "Shift", "Escape"].includes(event.key);
          event.stopPropagation(); // the theme turns the page on an arrow key
        },
      }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onChange(state.doc.toString());
      }),
    ],
  });
  const commands = { indent: indentMore, outdent: indentLess, undo, redo };

  return {
    focus(anchor, head) {
      view.dispatch({ selection: { anchor, head } });
      view.focus();
    },
    /** Show a change that was made elsewhere, such as in another tab. Undo skips it. */
    replace(code) {
      const changes = difference(view.state.doc.toString(), code);
      view.dispatch({ changes, annotations: Transaction.addToHistory.of(false) });
    },
    /** Do the work of one of the keys under the editor. */
    press(key, symbol) {
      view.focus();
      if (key === "type") view.dispatch(view.state.replaceSelection(symbol));
      else commands[key](view);
    },
  };
}
