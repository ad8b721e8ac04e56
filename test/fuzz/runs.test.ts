import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect } from "vitest";
import { z } from "zod";
import { InputError } from "../../src/input/input-error.js";
import { readAccepted } from "../../src/record/accepted.js";
import { writeRecord } from "../../src/record/write.js";
import { readStart } from "../../src/run/folder.js";
import { readJournal } from "../../src/run/journal.js";
import { addressOf } from "../../src/run/queue/connection.js";
import { envelopesOf } from "../../src/run/queue/messages.js";
import { fillGaps, withhold } from "../../src/run/queue/withheld.js";
import { tempFolder } from "../support/assay.js";
import { fuzz, mutatedJson, mutatedText } from "./support.js";

const folder = tempFolder();
const schema = z.object({ note: z.string() });
const lineOf = (note, n) => `${JSON.stringify({ item_id: `i${n}`, note })}\n`;

function written(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

function onlyInputErrors(error) {
  if (!(error instanceof InputError)) throw error;
}

fuzz(
  "a journal that is cut anywhere, with any tail of NULs, gives its whole lines",
  fc.tuple(
    fc.array(fc.string({ unit: "binary" }), { maxLength: 5 }),
    fc.noBias(fc.nat()),
    fc.nat(2),
  ),
  async ([notes, place, nuls]) => {
    const whole = Buffer.from(notes.map(lineOf).join(""));
    const kept = whole.subarray(0, place % (whole.length + 1));
    const file = written("cut.jsonl", Buffer.concat([kept, Buffer.alloc(nuls * 100)]));
    const lacksOnlyNewline = nuls === 0 && whole[kept.length] === 10;
    const lines = kept.filter((byte) => byte === 10).length + Number(lacksOnlyNewline);
    const read = [...(await readJournal(file, schema)).values()].map(({ note }) => note);
    expect(read).toEqual(notes.slice(0, lines));
  },
);

fuzz(
  "a damaged journal is read or refused",
  mutatedText([["a", "é"].map(lineOf).join("")]),
  (text) => readJournal(written("damaged.jsonl", text), schema).catch(onlyInputErrors),
);

fuzz(
  "damaged settings are read or refused",
  mutatedJson([{ timestamp: "now", settings: { seed: 1 }, items: ["a"] }]),
  (value) => {
    written("settings.json", JSON.stringify(value));
    return readStart(folder).catch(onlyInputErrors);
  },
);

fuzz(
  "a damaged file of accepted findings is read or refused",
  mutatedText(["accepted:\n  - id: MCP-001\n    reason: Known.\n    expires: 2027-03-31\n"]),
  (text) => readAccepted(written("accepted.yaml", text)).catch(onlyInputErrors),
);

fuzz(
  "a record that is written in pieces is what JSON.stringify writes",
  fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 }), { minKeys: 1, maxKeys: 4 }),
  async (record) => {
    await writeRecord(folder, record);
    const text = readFileSync(join(folder, "run.json"), "utf8");
    expect(text).toBe(`${JSON.stringify(record, null, 2)}\n`);
  },
);

const PASSWORD = "Qz7Qz7Qz7";

fuzz(
  "a queue's URL is read or refused, and its password is never shown",
  mutatedText(["127.0.0.1:6379/1", "[::1]", "localhost/"]),
  (rest) => {
    let shown: string;
    try {
      ({ shown } = addressOf(`redis://me:${PASSWORD}@${rest}`));
    } catch (error) {
      onlyInputErrors(error);
      shown = error.message + error.hint;
    }
    expect(shown).not.toContain(PASSWORD);
  },
);

const key = crypto.randomUUID();
const job = { ticket: 1, item: "a" };
const sealed = envelopesOf("run", key).job;
const foreign = [["other", key], ["run", `${key}x`], ["run"]].map((pair) => envelopesOf(...pair));

fuzz("no change to a sealed job makes another job", mutatedText([sealed.seal(job)]), (text) => {
  expect([undefined, job]).toContainEqual(sealed.open(text));
});

fuzz(
  "a job of another run, or under another key or none, is not opened",
  mutatedText(foreign.map((envelopes) => envelopes.job.seal(job))),
  (text) => sealed.open(text) === undefined,
);

fuzz(
  "withheld options hold no credential, and come back whole",
  fc.tuple(mutatedText(["--name=$& .*"]), mutatedText(["", "(a|$1)+"])),
  (texts) => {
    const [word, tail] = texts.map((text) => text.replaceAll("\0", "").toWellFormed());
    const secret = PASSWORD + tail;
    const given = { command: ["serve", `a${secret}${word}`], headers: { "x-a": secret } };
    const order = JSON.parse(JSON.stringify(withhold(given, [secret, "e"])));
    expect(JSON.stringify(order)).not.toContain(PASSWORD);
    fc.pre(order.wanted.CREDENTIAL_2 === undefined);
    expect(fillGaps(order, { CREDENTIAL_1: secret, HEADER_X_A: secret })).toEqual(given);
  },
);
