import { createHmac } from "node:crypto";
import { sha256 } from "../../../../text/digest.js";
import { urlEscape } from "../../../url-escape.js";

// https://docs.aws.amazon.com/IAM/latest/UserGuide/reference_sigv-create-signed-request.html

interface Signable {
  method: string;
  url: URL;
  /** Exactly those to sign, with lower-case names. They include `host` and `x-amz-date`. */
  headers: Readonly<Record<string, string>>;
  body: string;
}

interface Signer {
  keyId: string;
  secret: string;
  region: string;
  service: string;
}

/** The Authorization header of AWS Signature Version 4, for any service but S3. */
export function authorization(request: Signable, signer: Signer): string {
  const { method, url, headers, body } = request;
  const names = Object.keys(headers).sort();
  const canonical = [
    method,
    // The path is escaped already, and is escaped again.
    url.pathname.split("/").map(awsEscape).join("/"),
    canonicalQuery(url),
    ...names.map((name) => `${name}:${headers[name]?.trim().replace(/\s+/g, " ")}`),
    "",
    names.join(";"),
    sha256(body),
  ].join("\n");
  const time = headers["x-amz-date"] ?? "";
  const scope = [time.slice(0, 8), signer.region, signer.service, "aws4_request"];
  const toSign = ["AWS4-HMAC-SHA256", time, scope.join("/"), sha256(canonical)].join("\n");
  const signature = [...scope, toSign].reduce<Buffer>(
    (key, part) => createHmac("sha256", key).update(part).digest(),
    Buffer.from(`AWS4${signer.secret}`),
  );
  return `AWS4-HMAC-SHA256 Credential=${signer.keyId}/${scope.join("/")}, SignedHeaders=${names.join(";")}, Signature=${signature.toString("hex")}`;
}

/** RFC 3986's escaping, which leaves less alone than JavaScript's. */
export function awsEscape(text: string): string {
  const hex = (char: string): string => `%${char.charCodeAt(0).toString(16).toUpperCase()}`;
  return urlEscape(text).replace(/[!'()*]/g, hex);
}

function canonicalQuery({ searchParams }: URL): string {
  // A space sorts before every escaped character, so a name comes before those that extend it.
  const pairs = [...searchParams].map((pair) => pair.map(awsEscape).join(" "));
  return pairs.sort().join("&").replaceAll(" ", "=");
}
