- id: hipify-ts
  name: hipify-ts
  description: Port CUDA code to HIP in place, or with keep-cuda, bring hip_compat up to date. No file is renamed.
  entry: hipify-ts rewrite --hook --force-exclude
  language: rust
  files: &sources '(?i)\.(cu|cuh|hip|c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|h\+\+|inl|ipp|tpp)$'
  always_run: true
  require_serial: true
- id: hipify-ts-up-to-date
  name: hipify-ts up to date
  description: Fail if the output directory or hip_compat is stale. Nothing is written.
  entry: hipify-ts rewrite --hook --check
  language: rust
  always_run: true
  pass_filenames: false
- id: hipify-ts-check
  name: hipify-ts check
  description: List what a port to HIP leaves to a person.
  entry: hipify-ts check --output-format concise --force-exclude
  language: rust
  files: *sources
  require_serial: true
