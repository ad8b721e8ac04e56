import fc from "fast-check";
import { expect } from "vitest";
import { MODEL_APIS } from "../../src/models/api-list.js";
import { WireError } from "../../src/models/wire.js";
import { anthropicWire, responsesWire } from "../support/block-wires.js";
import { ollamaWire, openaiWire } from "../support/mock-model.js";
import { cuts, cutUp } from "./cuts.js";
import { fuzz, mutatedJson, mutatedText } from "./support.js";

const WIRES = [ollamaWire, openaiWire, responsesWire, anthropicWire];
const REPLY = {
  text: "Let me see.",
  calls: ["rm", "ls"].map((name) => ({ name, arguments: { path: "a" } })),
};
const NOTICE = "\n\nDenied.";

/** What `read` gives, or nothing if it refuses the reply. No other error may escape. */
function unlessRefused(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof WireError) return undefined;
    throw error;
  }
}

/** Reads a stream as the proxy does, and takes out its first call. */
function relayed(api, pieces) {
  const [reader, splitter] = [api.readStream("mock"), api.framing.split()];
  let [sent, kept] = ["", ""];
  for (const frame of [...pieces.flatMap((one) => [...splitter.push(one)]), ...splitter.end()]) {
    const piece = reader.read(frame);
    if (piece.kind === "error") return undefined;
    const texts = piece.texts.map(({ text }) => text);
    if (piece.kind === "open") sent += piece.remainder ? piece.rewrite(texts) : frame.raw;
    else kept += texts.join("");
    if (piece.last) break;
  }
  const calls = (reader.calls().get(0) ?? []).map(({ id, ...call }) => call);
  const edit = { text: kept + NOTICE, notice: NOTICE, blocked: new Set([0]) };
  reader.whole();
  return { calls, sent: sent + reader.release(new Map([[0, edit]])) };
}

function checkStream(api, text, lengths) {
  const first = unlessRefused(() => relayed(api, [text]));
  expect(unlessRefused(() => relayed(api, cutUp(text, lengths)))?.calls).toEqual(first?.calls);
  const again = first && unlessRefused(() => relayed(api, [first.sent]));
  if (again) expect(again.calls).toEqual(first.calls.slice(1));
}

for (const api of MODEL_APIS) {
  const wire = WIRES.find(({ path }) => path === api.path);
  const frames = wire.frames(REPLY);
  const bodies = frames
    .flatMap((frame) => /\{.*\}/.exec(frame) ?? [])
    .map((one) => JSON.parse(one));

  fuzz(
    `${api.name}: a stream of damaged text is refused, or loses its blocked call`,
    fc.tuple(mutatedText([frames.join("")], ["data: ", "\n\n", "[DONE]"]), cuts),
    ([text, lengths]) => checkStream(api, text, lengths),
  );

  fuzz(
    `${api.name}: a stream of odd events is refused, or loses its blocked call`,
    fc.tuple(mutatedJson([bodies]), cuts),
    ([events, lengths]) => {
      const written = [events].flat().map((event) => api.framing.write(JSON.stringify(event)));
      checkStream(api, written.join(""), lengths);
    },
  );

  fuzz(
    `${api.name}: an odd reply is refused, or loses its blocked call`,
    mutatedJson([JSON.parse(JSON.stringify(wire.whole(REPLY)))]),
    (body) => {
      const [choice] = unlessRefused(() => api.readChoices(body)) ?? [];
      if (choice === undefined) return;
      const edit = { text: choice.text + NOTICE, notice: NOTICE, blocked: new Set([0]) };
      const [edited] = api.readChoices(api.editReply(body, [edit]));
      const named = (calls) => calls.map(({ id, ...call }) => call);
      expect(named(edited.calls)).toEqual(named(choice.calls.slice(1)));
    },
  );
}
