import { Agent, type Dispatcher, EnvHttpProxyAgent } from "undici";
import { isLoopback, parseHttpUrl } from "../input/http-url.js";
import { credentialsIn } from "../secrets/credentials.js";

/** How a model server is reached. */
interface WayOut {
  dispatcher: Dispatcher;
  /** Those of the corporate proxy, if there is one. */
  credentials: string[];
}

/** Directly, or through the proxy that the environment names. Loopback never goes through one. */
export function wayTo({ hostname, protocol }: URL): WayOut {
  const isLocal = isLoopback(hostname) || /\.localhost$|^0\.0\.0\.0$/.test(hostname);
  const names =
    protocol === "https:" ? ["https_proxy", "HTTPS_PROXY"] : ["http_proxy", "HTTP_PROXY"];
  const name = names.find((candidate) => process.env[candidate]?.trim());
  if (isLocal || name === undefined) return { dispatcher: new Agent(), credentials: [] };

  const given = process.env[name]?.trim() ?? "";
  const { href } = parseHttpUrl(given.includes("://") ? given : `http://${given}`, name);
  const noProxy = process.env.no_proxy || process.env.NO_PROXY || "";
  // Proxies as a rule allow a tunnel only to port 443, so plain HTTP is sent to them as it is.
  const settings = { httpProxy: href, httpsProxy: href, noProxy, proxyTunnel: false };
  return { dispatcher: new EnvHttpProxyAgent(settings), credentials: credentialsIn({ url: href }) };
}
