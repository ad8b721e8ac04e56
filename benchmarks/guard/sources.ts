import type { DataSource } from "./sample.js";

export const SOURCES: readonly DataSource[] = [];
