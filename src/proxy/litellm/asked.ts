import { Shelf } from "../../guard/cache.js";
import { MEGABYTE } from "../../input/bounded.js";
import type { Conversation } from "../../models/conversation.js";

const CAPACITY = 128 * MEGABYTE;
const LIFETIME_MS = 60 * 60 * 1000;

/** LiteLLM sends a reply without its request, so each request waits here under its call's id. */
export class AskedRequests extends Shelf<Conversation> {
  constructor() {
    super(CAPACITY, LIFETIME_MS);
  }
}
