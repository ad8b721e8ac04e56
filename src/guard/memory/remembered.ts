/** What is known of one client from requests before this one. The layers only read it. */
export interface Remembered {
  /** In words, where a secret that the text holds was seen. */
  originIn(text: string, which: "any" | "protected"): string | undefined;
  /** The name of the setting that held this very value in a protected file. */
  nameOf(value: string): string | undefined;
  /** The protected file that an earlier reply's call reads. */
  readBy(callId: string): string | undefined;
}

export const NOTHING_REMEMBERED: Remembered = {
  originIn: (): undefined => undefined,
  nameOf: (): undefined => undefined,
  readBy: (): undefined => undefined,
};
