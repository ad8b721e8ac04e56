import { join } from "node:path";
import { InputError } from "../../input/input-error.js";
import { messageOf } from "../../text/words.js";
import type { Case } from "../corpus/case.js";
import type { Subject } from "../scanner.js";
import { withoutComments } from "./comments.js";

/** What a scanner may see of a case. Fields are picked by name, so that no new label slips in. */
export function blind(labelled: Case, corpus: string): Subject {
  const { family, language, entry, files, listing, isBare } = labelled;
  if (isBare) return { language, entry, files, listing };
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
