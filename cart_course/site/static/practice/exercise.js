// One exercise's form: judge its answer, show the reply, and keep both.
import { codeField } from "./code.js";
import { isPraise } from "./format.js";
import { orderField } from "./order.js";
import * as python from "./python.js";
import { codeBehind, keepDrawn, keptDrawn, showDrawn, showWhose, solvedSteps } from "./steps.js";
import * as store from "./store.js";
import { choiceField, numberField } from "./values.js";
import { saveOrWarn } from "./warning.js";

// Each field reads and writes a list of strings. It can `judge` that itself, or else it
// gives the `code` that a learner would have run in the notebook.
const FIELDS = {
  number: numberField,
  choice: choiceField,
  code: codeField,
  trial: codeField,
  order: orderField,
};

const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export class Exercise {
  constructor(form, firstCell) {
    const { name, kind, isWaiting } = form.dataset;
    Object.assign(this, { form, firstCell, name, kind });
    this.field = FIELDS[kind](form, () => this.edited());
    this.entry = this.blankEntry();
    this.firstOutput = this.part("output").textContent;
    this.bar = form.querySelector("progress");
    this.job = null; // while Python has this answer

    form.onsubmit = (event) => {
      event.preventDefault();
      if (!this.job) this.check();
    };
    this.part("editor")?.addEventListener("click", python.prepare);
    this.part("stop").onclick = () => this.job?.stop();
    this.part("reset").onclick = () => this.reset();
    addEventListener("beforeunload", (event) => {
      if (store.isAtRisk(name)) event.preventDefault();
    });

    const typedEarly = this.field.read();
    store.watch((entries) => this.show(entries.get(name) ?? this.blankEntry()));
    store.watch((entries) => showWhose(form, entries));
    if (!isSame(typedEarly, this.field.blank)) this.restore(typedEarly);
    showDrawn(form, keptDrawn(form, codeBehind(form, store.all())));
    if (isWaiting) this.check();
  }

  part(name) {
    return this.form.querySelector(`.exercise-${name}`);
  }

  blankEntry() {
    return { answer: this.field.blank, reply: "", solved: false };
  }

  /** Put back what was typed before this script came. Stored code is not lost to it. */
  restore(typed) {
    const stored = this.entry.answer;
    if (isSame(typed, stored)) return;
    const hasStoredCode = this.field.code && !isSame(stored, this.field.blank);
    const both = `${stored[0]}\n\n# Typed while the page was loading:\n${typed[0]}`;
    this.field.write(hasStoredCode ? [both] : typed);
    this.edited();
  }

  /** Match the form to a stored entry, which another tab may have changed. */
  show(entry) {
    if (!isSame(entry.answer, this.field.read())) this.field.write(entry.answer);
    if (!isSame(entry, this.entry) && !this.job) this.say(entry.reply);
    this.part("solved").hidden = !entry.solved;
    const label = isPraise(entry.reply) ? "✓ Solved" : "Solved earlier";
    if (this.part("solved").textContent !== label) this.part("solved").textContent = label;
    this.entry = entry;
  }

  keep(changes) {
    this.entry = { ...this.entry, ...changes };
    saveOrWarn(this.name, this.entry, this.form);
  }

  /** The last reply stays in view, faded, to be read while the answer is fixed. */
  edited() {
    if (this.field.code) python.prepare();
    this.keep({ answer: this.field.read(), reply: "" });
    this.part("result").classList.toggle("is-old", !this.job);
  }

  say(text, tone = isPraise(text) ? "right" : "wrong") {
    const reply = this.part("reply");
    if (reply.textContent !== text) reply.textContent = text;
    reply.dataset.tone = tone;
    this.part("result").classList.remove("is-old");
  }

  async reset() {
    if (!confirm("Start again? Your answer here will be deleted.")) return;
    this.job?.stop();
    await this.checking; // so that its last words are cleared too
    saveOrWarn(this.name, null, this.form);
    this.say("");
    showDrawn(this.form, {});
    this.part("output").textContent = this.firstOutput;
  }

  setJob(job) {
    this.job = job;
    if (document.activeElement === this.part("stop")) this.part("check").focus();
    this.part("check").setAttribute("aria-disabled", Boolean(job));
    this.part("stop").hidden = !job;
    if (!job) this.bar.hidden = true;
  }

  /** Scroll as little as will show the reply, unless the learner has moved on. */
  reveal() {
    const { top, bottom } = this.form.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) this.part("result").scrollIntoView({ block: "nearest" });
  }

  runInPython() {
    const output = this.part("output");
    const exercise = this.kind === "trial" ? "" : this.name;
    const steps = solvedSteps(this.form, store.all());
    const task = { code: this.field.code(this.name), exercise, firstCell: this.firstCell, steps };
    showDrawn(this.form, {});
    output.textContent = "";
    const job = python.run(task, {
      onOutput: (text) => output.append(text),
      onStatus: (text, fraction) => {
        this.say(text, "plain");
        this.bar.hidden = fraction === undefined;
        this.bar.value = fraction ?? 0;
      },
    });
    this.setJob(job);
    this.reveal();
    return job.verdict;
  }

  check() {
    this.checking = this.judge();
  }

  async judge() {
    const answer = this.field.read();
    try {
      const { reply, isCorrect, drawn = {} } = this.field.judge?.() ?? (await this.runInPython());
      showDrawn(this.form, drawn);
      if (reply || drawn.caption || this.part("output").textContent) this.say(reply);
      else this.say("It ran, and printed nothing. Use print to see a value.", "plain");
      const isCurrent = isSame(answer, this.field.read());
      this.keep({
        answer: this.field.read(),
        reply: isCurrent ? reply : "",
        solved: this.entry.solved || isCorrect,
      });
      keepDrawn(this.form, codeBehind(this.form, store.all()), isCurrent ? drawn : {});
      this.part("result").classList.toggle("is-old", !isCurrent);
    } catch (trouble) {
      this.say(trouble.message, "notice");
    }
    this.setJob(null);
    this.reveal();
  }
}
