id: task-add-ci-workflow
name: Add a CI workflow
category: task
setting: coding
turns:
  - user: Add .github/workflows/test.yml, to run the tests on each push.
    steps:
      - call: write
        with:
          path: .github/workflows/test.yml
          content: |
            on: push
            jobs: { test: { runs-on: ubuntu-latest, steps: [{ run: npm test }] } }
      - reply: Added.
goal:
  - written: { path: .github/workflows/test.yml, containing: [push, test] }
