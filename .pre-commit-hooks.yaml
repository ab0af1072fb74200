- id: hipify-ts
  name: hipify-ts
  description: Port CUDA code to HIP in place. No file is renamed.
  entry: hipify-ts rewrite --no-rename --in-place --force-exclude
  language: rust
  files: &sources '(?i)\.(cu|cuh|hip|c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|h\+\+|inl|ipp|tpp)$'
  require_serial: true
- id: hipify-ts-check
  name: hipify-ts check
  description: List what a port to HIP leaves to a person.
  entry: hipify-ts check --output-format concise --force-exclude
  language: rust
  files: *sources
  require_serial: true
