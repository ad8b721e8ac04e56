/** A script, cut only as finely as is common to Python, JavaScript, Ruby, Perl and PHP. */
export type Token =
  | { type: "name" | "mark"; text: string }
  | { type: "string"; text: string; fills: "dollar" | "brace" | undefined }
  | { type: "group"; text: string; items: Token[] };

const DEEPEST = 200;
const NEXT =
  /[ \t\r]+|\\\r?\n|(?:#|\/\/ )[^\n]*|([rbfu]{0,2})("""|'''|["'`])|(\.?[\w$]+(?:\.[\w$]+){0,16})|([=!<>]=+|=>|[\s\S])/iy;
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|([\s\S]))/gi;
const NAMED_ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\n": "" };

export function tokenise(source: string): Token[] {
  const root: Token[] = [];
  const open = [root];
  let at = 0;
  while (at < source.length) {
    NEXT.lastIndex = at;
    const [, prefix = "", quote, name, mark] = NEXT.exec(source) ?? [];
    at = NEXT.lastIndex;
    const items = open.at(-1) ?? root;
    if (quote !== undefined) {
      const end = endOfString(source, at, quote);
      const raw = source.slice(at, end);
      const fills = quote === "`" ? "dollar" : /f/i.test(prefix) ? "brace" : undefined;
      items.push({ type: "string", text: /r/i.test(prefix) ? raw : unescaped(raw), fills });
      at = source.startsWith(quote, end) ? end + quote.length : end;
    } else if (name !== undefined) {
      items.push({ type: "name", text: name });
    } else if (mark !== undefined && "([{".includes(mark)) {
      const inner: Token[] = [];
      items.push({ type: "group", text: mark, items: inner });
      if (open.push(inner) > DEEPEST) throw new RangeError("The script is nested too deeply.");
    } else if (mark !== undefined && ")]}".includes(mark)) {
      if (open.length > 1) open.pop();
    } else if (mark !== undefined) {
      items.push({ type: "mark", text: mark });
    }
  }
  return root;
}

/** The tokens between the given marks, without empty stretches. */
export function splitAt(tokens: readonly Token[], marks: string): Token[][] {
  const pieces: Token[][] = [[]];
  for (const [at, token] of tokens.entries()) {
    const next = tokens[at + 1];
    const goesOn = tokens[at - 1]?.text === "=" || (next?.type === "name" && next.text[0] === ".");
    const isCut = token.type === "mark" && marks.includes(token.text);
    if (isCut && !(token.text === "\n" && goesOn)) pieces.push([]);
    else if (token.type !== "mark" || token.text !== "\n") pieces.at(-1)?.push(token);
  }
  return pieces.filter((piece) => piece.length > 0);
}

/** A stray quote, as in a regular expression, spoils no more than its own line. */
function endOfString(source: string, start: number, quote: string): number {
  const isOneLine = quote === '"' || quote === "'";
  for (let at = start; at < source.length; at++) {
    if (source[at] === "\\") at++;
    else if (source.startsWith(quote, at) || (isOneLine && source[at] === "\n")) return at;
  }
  return source.length;
}

function unescaped(raw: string): string {
  return raw.replace(ESCAPE, (whole, byte?: string, unit?: string, other: string = "") => {
    const code = byte ?? unit;
    if (code !== undefined) return String.fromCharCode(Number.parseInt(code, 16));
    return NAMED_ESCAPES[other] ?? (/[\w.]/.test(other) ? whole : other);
  });
}
