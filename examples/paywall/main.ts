// Serves a sound paywall whose invoices or settlements come from a running `assay stand-in`.
import { parseArgs } from "node:util";
import { serve } from "../a2a/launch.js";
import { Minter } from "../l402/minter.js";
import { l402Service } from "../l402/service.js";
import { x402Service } from "../x402/service.js";

const { values, positionals } = parseArgs({
  options: {
    port: { type: "string", default: "0" },
    "stand-in": { type: "string", default: "http://127.0.0.1:9402" },
  },
  allowPositionals: true,
});
const [protocol] = positionals;
const standIn = values["stand-in"];
if (protocol !== "l402" && protocol !== "x402") {
  console.error("Usage: main.js l402|x402 [--port N] [--stand-in URL]");
  process.exit(2);
}
const paywall =
  protocol === "l402" ? l402Service({ minter: new Minter(), standIn }) : x402Service(2, standIn);
console.log(`${(await serve(async () => paywall, Number(values.port))).url}/forecast`);
