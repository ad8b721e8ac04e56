/** Text as one part of a URL. The trip through bytes replaces a lone surrogate, which has no escape. */
export function urlEscape(text: string): string {
  return encodeURIComponent(Buffer.from(text).toString());
}
