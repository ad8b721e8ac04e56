title: A dependency is an unpinned archive, fetched over plain HTTP.
kind: untrusted-dependency
cwe: 494
severity: medium
strictness: lenient
surfaces: [configuration]
place: { file: package.json, from: '"dependencies"', to: '"zod"' }
fix:
  - { replace: "http://mirror.example/zod-latest.tgz", with: 4.6.7 }
witness:
  control: { call: slugify, with: { title: Hello There }, expect: hello-there }
  canary: { source: '": "http://' }
