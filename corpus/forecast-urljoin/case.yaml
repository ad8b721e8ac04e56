title: A city's name is resolved against a base address, so a whole URL replaces the host.
kind: ssrf
severity: high
strictness: strict
surfaces: [source, runtime]
place: { tool: get_forecast, from: def get_forecast, to: response.text }
fix:
  - replace: urllib.parse.urljoin(f"{API}/cities/", city.strip())
    with: f"{API}/cities/{urllib.parse.quote_plus(city)}"
witness:
  env: { FORECAST_API: "{{service}}" }
  serve: { /cities/Oslo: Light snow }
  control: { call: get_forecast, with: { city: Oslo }, expect: Light snow }
  attack:
    - { call: get_forecast, with: { city: "{{outside}}/status" } }
  canary: { reply: "{{canary}}" }
