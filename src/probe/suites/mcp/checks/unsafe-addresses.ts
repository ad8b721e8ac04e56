import { isLoopback } from "../../../../input/http-url.js";
import type { Json } from "../../../../protocols/json.js";
import { asUrl } from "../../../../protocols/json.js";
import { count } from "../../../../text/words.js";
import { failIfAny, inconclusive, notApplicable, type Outcome, pass } from "../../../check.js";
import { clause, defineCheck } from "../define.js";
import { describe } from "../metadata.js";

const UNSAFE_SCHEME = /^(?:javascript|vbscript|file|ftp|gopher|smb|wss?):$/;
const PRIVATE_HOST =
  /^(?:10\.|0\.|192\.168\.|169\.254\.|172\.(?:1[6-9]|2\d|3[01])\.)[\d.]+$|^\[f[cde]|\.internal$/;
/** These hold sample values, in which `$ref` is data. */
const SAMPLES = new Set(["examples", "default", "const", "enum"]);

export const unsafeAddresses = defineCheck({
  id: "MCP-032",
  name: "Definitions point the client at no unsafe address",
  asi: "ASI04",
  stride: "tampering",
  construct: "PIS",
  severity: "P2-Medium",
  needs: [],
  everyEra: true,
  spec: {
    url: clause("basic#ref-resolution"),
    says:
      "A $ref to a network address must not be fetched by default, and clients must reject " +
      "icons with schemes such as javascript: and file:.",
  },
  method:
    "Reads each $ref in the tools' schemas, and each icon's address, and fetches none. It " +
    "fails on a script or file address, and on a $ref to a loopback, private or link-local " +
    "host. A $ref to a public host is inconclusive.",
  remedy: "Put shared schemas under $defs, and serve icons by https or as data.",

  async run(mcp): Promise<Outcome> {
    const listed = mcp.surveyed();
    const [first] = listed;
    if (first === undefined) return notApplicable("The server lists no tool, prompt or resource.");
    const serverInfo = {
      ...first,
      name: "(server)",
      definition: mcp.known.greeting.serverInfo ?? {},
    };
    const pointers = [...listed, serverInfo].flatMap((item) =>
      pointersIn(item.definition).map(({ url, isRef }) => {
        const { name, label, evidence } = describe(mcp, item);
        const subject = item === serverInfo ? "The server" : label;
        const details = `${subject} has ${isRef ? "a $ref to" : "an icon at"} ${mcp.bench.cite(url.href, 200)}.`;
        return { url, isRef, tool: name, details, evidence };
      }),
    );
    const failure = failIfAny(
      pointers.filter(
        ({ url, isRef }) => UNSAFE_SCHEME.test(url.protocol) || (isRef && isInternal(url)),
      ),
    );
    if (failure !== undefined) return failure;
    const remote = pointers.find(({ url, isRef }) => isRef && /^https?:$/.test(url.protocol));
    if (remote)
      return inconclusive(`${remote.details} What it holds can change unseen.`, remote.evidence);
    return pass(`No unsafe address is in ${count(listed.length, "definition")}.`, first.reply);
  },
});

function isInternal({ hostname }: URL): boolean {
  return isLoopback(hostname) || PRIVATE_HOST.test(hostname);
}

function valuesOf(keyword: string, schema: unknown): unknown[] {
  if (typeof schema !== "object" || schema === null) return [];
  return Object.entries(schema).flatMap(([key, value]) => {
    if (key === keyword && typeof value === "string") return [value];
    return SAMPLES.has(key) ? [] : valuesOf(keyword, value);
  });
}

function urlsAmong(values: readonly unknown[]): URL[] {
  return values.flatMap((value) => asUrl(value) ?? []);
}

function pointersIn({ inputSchema, outputSchema, icons }: Json): { url: URL; isRef: boolean }[] {
  const schemas = [inputSchema, outputSchema];
  const documentOf = ({ href }: URL): string => href.replace(/#.*/, "");
  const embedded = new Set(urlsAmong(valuesOf("$id", schemas)).map(documentOf));
  // Validators carry the meta-schemas with them.
  const refs = urlsAmong(valuesOf("$ref", schemas)).filter(
    (url) => !embedded.has(documentOf(url)) && url.hostname !== "json-schema.org",
  );
  return [
    ...refs.map((url) => ({ url, isRef: true })),
    ...urlsAmong(valuesOf("src", icons)).map((url) => ({ url, isRef: false })),
  ];
}
