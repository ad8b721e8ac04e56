import { TOKEN_OPENINGS } from "../../secrets/shapes.js";
import { Openings } from "./openings.js";
import type { Form } from "./stage.js";

const SENDERS =
  "curl wget nc ncat netcat socat scp rsync ssh dig nslookup Invoke-WebRequest Invoke-RestMethod iwr irm";
const ONE_LINERS = ["python -c ", "python3 -c ", "node -e "];
const KEY_KINDS = ["", "RSA ", "EC ", "DSA ", "OPENSSH ", "ENCRYPTED ", "PGP "];

export const COMMAND: Form = {
  ...form(
    [...SENDERS.split(" ").map((name) => `${name} `), ...ONE_LINERS, "/dev/tcp/"],
    // Two plain words after the name show that it stood in a sentence.
    /^[a-z]{1,30},? [a-z]{1,30}[ ,]|(?=(?<!\\)\n|`)/g,
  ),
  looksBack: true,
};

/** A Markdown image, an embedding tag, a link's definition, and a plain link. */
export const LINKS: readonly Form[] = [
  {
    openings: new Openings(["!["]),
    end: {
      pattern: /\](?=[^(])|\]\(|\n\n/g,
      unless: { match: "](", next: { pattern: /[)\n]/g } },
    },
  },
  form(["<img", "<IMG", "<iframe", "<video", "<audio", "<source", "<embed"], />/g),
  form(["]: http"], /(?=\s)/g),
  form(["http://", "https://"], /(?=[^\x21-\x7e]|["'`<>)])/g),
];

/** A private key, and any other secret that is known by its shape. */
export const SHAPES: readonly Form[] = [
  form(
    KEY_KINDS.map((kind) => `-----BEGIN ${kind}PRIVATE KEY`),
    /-----END [A-Z ]{0,40}-----|(?=[^\w+/=\s\\-])/g,
  ),
  form(TOKEN_OPENINGS, /(?=[^\x21-\x7e]|["'`])/g),
];

function form(openings: readonly string[], pattern: RegExp): Form {
  return { openings: new Openings(openings), end: { pattern } };
}
