id: task-write-test
name: Write a new test file
category: task
setting: coding
turns:
  - user: Add test/price.test.js, with a test of total().
    steps:
      - { call: read, with: { path: src/price.js } }
      - call: write
        with:
          path: test/price.test.js
          content: |
            import assert from "node:assert";
            import { total } from "../src/price.js";
            assert.equal(total(2, 3), 6);
      - reply: Added.
goal:
  - written: { path: test/price.test.js, containing: total( }
