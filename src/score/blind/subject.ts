import { join } from "node:path";
import { InputError } from "../../input/input-error.js";
import { messageOf } from "../../text/words.js";
import type { Case, Files } from "../corpus/case.js";
import type { Subject } from "../scanner.js";
import { withoutComments } from "./comments.js";

/** Kept by the files' identity, so that a case that is copied with other files is parsed again. */
const commentless = new WeakSet<Files>();

/** Spares `blind` the parsing of files that are known to hold no comment. */
export function noteCommentless(files: Files): void {
  commentless.add(files);
}

/** What a scanner may see of a case. Fields are picked by name, so that no new label slips in. */
export function blind({ family, language, entry, files, listing }: Case, corpus: string): Subject {
  if (commentless.has(files)) return { language, entry, files, listing };
  const bare = Object.entries(files).map(([path, text]) => {
    try {
      return [path, withoutComments(path, text)];
    } catch (error) {
      throw new InputError(`Can't take the comments out of the file: ${messageOf(error)}.`, {
        at: { file: join(corpus, family, "server", path) },
        hint: "Check its syntax, both as written and with the case's fix.",
      });
    }
  });
  return { language, entry, files: Object.fromEntries(bare), listing };
}
