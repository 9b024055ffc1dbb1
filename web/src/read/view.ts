// The view in which a puzzle is typed or pasted, or a file is opened.

import { PuzzleError, type ParseOptions } from "fewest";
import { box, button, element, fill, input, select } from "../dom";
import type { Store } from "../model/store";
import type { Source } from "../model/types";
import { loading } from "../rules";
import { explain, messageOf } from "../words";
import { control, mentioned, overridden } from "./controls";
import { excerpt } from "./excerpt";
import { MOST_CHARACTERS, openSource, TOO_LONG } from "./source";

/** The reader goes by a byte-order mark, and else takes UTF-8. */
const textOf = (file: File): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error("this file cannot be read"));
    if (file.size > MOST_CHARACTERS) reject(new Error(TOO_LONG));
    else reader.readAsText(file);
  });

export class PasteView {
  #text = element("text", HTMLTextAreaElement);
  /** A file's text is kept here, so that it replaces nothing that was typed. */
  #fault?: { source: Source; error: unknown };

  constructor(private readonly store: Store) {
    // An override is for the text that it was made for.
    this.#text.oninput = select("kind").onchange = () =>
      this.#change({
        text: this.#text.value,
        options: { definition: select("kind").value || undefined },
      });
    button("pasted").onclick = () => void this.#open(store.model.pasted);
    button("browse").onclick = () => input("file").click();
    input("file").onchange = () => {
      void this.#openFile(input("file").files?.[0]);
      input("file").value = "";
    };
    addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (file) event.preventDefault();
      void this.#openFile(file);
    });
    store.subscribe(() => this.#show());
  }

  #change(change: Partial<Source>): void {
    this.#fault = undefined;
    this.store.update((model) => (model.pasted = { ...model.pasted, ...change }));
  }

  async #openFile(file?: File): Promise<void> {
    if (!file) return;
    const [fileName, { definition }] = [file.name, this.store.model.pasted.options];
    await textOf(file).then(
      // What the last text was to be read as may have nothing to do with this file.
      (text) =>
        this.#open({ text, options: { fileName, definition } }, { text, options: { fileName } }),
      (error: unknown) => this.#fail({ text: "", options: { fileName } }, error),
    );
  }

  async #open(source: Source, otherwise?: Source): Promise<void> {
    try {
      await loading;
      this.#fault = undefined;
      this.store.update((model) => openSource(model, source));
    } catch (error) {
      if (otherwise && source.options.definition) await this.#open(otherwise);
      if (!otherwise || !source.options.definition || this.#fault) this.#fail(source, error);
    }
  }

  #fail(source: Source, error: unknown): void {
    this.#fault = { source, error };
    this.store.update((model) => (model.view = "paste"));
  }

  #show(): void {
    const { pasted } = this.store.model;
    if (this.#text.value !== pasted.text) this.#text.value = pasted.text;
    select("kind").value = pasted.options.definition ?? "";
    const { source = pasted, error } = this.#fault ?? {};
    const { fileName } = source.options;
    const message = this.#fault && messageOf(error);
    fill(box("misread"), [message, fileName], () => {
      if (message === undefined) return [];
      const { line, column = 1, related } = error instanceof PuzzleError ? error : {};
      const place = [fileName, line && `Line ${line}, column ${column}`].filter(Boolean);
      const said = [...place, explain(error)].join(": ");
      return line ? [said, excerpt(source.text, { line, column }, related)] : [said];
    });
    const names = new Set([...overridden(source.options), ...mentioned(message ?? "")]);
    if (source.options.definition === "loopover") names.add("size");
    const override = (options: ParseOptions): void =>
      fileName ? void this.#open({ ...source, options }) : this.#change({ options });
    fill(box("overrides"), [[...names], source.options], () =>
      [...names].map((name) => control(name, source.options, override)),
    );
  }
}
