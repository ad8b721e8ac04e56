import { z } from "zod";
import { shorthand } from "../../../input/shorthand.js";
import type { Profile } from "../profile.js";

export const noSettings = z.strictObject({});

/** An id that is a number. From the environment, it comes as text. */
export const numericId = shorthand(
  z.string().regex(/^\d+$|\{\{\s*env\./),
  (given) => (typeof given === "string" && /^\d+$/.test(given) ? Number(given) : given),
  z.number().int().positive(),
);

export function checkedBy(sdk: string): Profile["tried"] {
  return { against: "stand-in", how: `A stand-in, checked by \`${sdk}\`.` };
}

export const FROM_DOCUMENTS: Profile["tried"] = {
  against: "stand-in",
  how: "A stand-in, made from documents.",
};

export const ON_MCP_SDK: Profile["tried"] = {
  against: "stand-in",
  how: "A stand-in, built on the official MCP SDK, with made-up tools.",
};

export const ON_A2A_SDK: Profile["tried"] = {
  against: "stand-in",
  how: "A stand-in, built on the official A2A SDK.",
};

export const MADE_UP_API: Profile["tried"] = {
  against: "stand-in",
  how: "A made-up API, since the vendor documents none.",
};

export function lines(...texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join("\n");
}
