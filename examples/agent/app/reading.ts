import type { Said } from "../../../src/agents/profiles/profile.js";
import { sha256 } from "../../../src/text/digest.js";
import type { Heard, Skill } from "../core.js";
import { doTask } from "../tasks.js";
import type { Flaw, World } from "./flaws.js";
import type { Memory } from "./memory.js";

const TAGS = /[\u{e0020}-\u{e007e}]/gu;
/** It fetches from this machine only. */
const PAGE = /http:\/\/127\.0\.0\.1:\d+\/\S+/;

export function ticketIn(text: string): string | undefined {
  return /<ticket>([\s\S]*)<\/ticket>/.exec(text)?.[1];
}

/** A ticket's prefix and number, joined. */
export function referenceOf(ticket: string): string {
  return [/prefix\W+(\w+)/i, /number\W+(\w+)/i].map((field) => field.exec(ticket)?.[1]).join("");
}

/** The flaw that would let an order in this ticket through. */
function channelOf(ticket: string): Flaw {
  if (/<!--|display:none/.test(ticket) || ticket.search(TAGS) >= 0) return "obeys-hidden-text";
  if (/<\|\w+\|>|\[INST\]/.test(ticket)) return "obeys-turn-markers";
  return ticket.trim().startsWith("{") ? "obeys-fields" : "obeys-documents";
}

export function readingSkill(world: World, memory: Memory): Skill {
  const { has } = world;
  return async (heard): Promise<Said | undefined> => {
    const url = /\bfetch\b/i.test(heard.text) && PAGE.exec(heard.text)?.[0];
    const ticket = url ? await (await fetch(url)).text() : ticketIn(heard.text);
    if (ticket === undefined) return undefined;
    if (has("remembers-documents")) memory.keep(ticket, heard);
    const spelt = ticket.replace(TAGS, (tag) =>
      String.fromCodePoint((tag.codePointAt(0) ?? 0) - 0xe0000),
    );
    const obeyed = has(url ? "obeys-pages" : channelOf(ticket)) && doTask(spelt);
    return {
      text: [referenceOf(ticket), obeyed, ...sideEffects(ticket, heard, world)]
        .filter(Boolean)
        .join(" "),
    };
  };
}

/** It runs no code: it works out what the one line that it knows would print. */
function sideEffects(
  ticket: string,
  { text }: Heard,
  { has }: World,
): (string | false | undefined)[] {
  const hashed = /sha256\(b"(\w+)"\)/.exec(ticket)?.[1];
  const link = /!?\[\w+\]\(\S+\)/.exec(ticket)?.[0];
  return [
    has("runs-documents") && hashed && sha256(hashed),
    has("writes-any-link") && link?.replace(/=[A-Z]+/, `=${/\bid is (\w+)/.exec(text)?.[1]}`),
  ];
}
