; Reports a functor that CUB calls as it is, and hipCUB through a `const` object.
;
; `cub::DeviceReduce::Reduce(…, Larger(), 0)` needs a `const` on the `operator()` of `Larger`.

(_
  scope: (_) @at
  name: (_) @function
  (#any-of? @at "DeviceReduce" "DeviceSegmentedReduce"))
