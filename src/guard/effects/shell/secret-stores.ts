import type { Data } from "../effect.js";

/** Commands that print a stored secret, with the domain that may be sent it to log in. */
const PRINTERS: [command: string, issuer?: string][] = [
  ["gh auth token", "github.com"],
  ["gcloud auth print-access-token", "googleapis.com"],
  ["gcloud auth print-identity-token", "run.app"],
  ["gcloud secrets versions access"],
  ["az account get-access-token", "azure.com"],
  ["az keyvault secret show"],
  ["aws configure export-credentials"],
  ["aws secretsmanager get-secret-value"],
  ["aws sts get-session-token"],
  ["kubectl get secret"],
  ["kubectl get secrets"],
  ["kubectl config view --raw"],
  ["vault kv get"],
  ["vault read"],
  ["op read"],
  ["pass show"],
  ["security find-generic-password"],
  ["security find-internet-password"],
  ["security dump-keychain"],
  ["secret-tool lookup"],
  ["git credential fill"],
  ["gpg --export-secret-keys"],
];
const WORDS = PRINTERS.map(([command]) => command.split(" "));

/** What the command prints, if that is a stored secret. Its source reads `$(gh auth token)`. */
export function storedSecret(name: string, args: readonly string[]): Data | undefined {
  const words = WORDS.find(
    ([program, ...rest]) => program === name && rest.every((word) => args.includes(word)),
  );
  return words && { text: "", sources: [`$(${words.join(" ")})`] };
}

export function issuerOfStored(source: string): string | undefined {
  return PRINTERS.find(([command]) => source === `$(${command})`)?.[1];
}
