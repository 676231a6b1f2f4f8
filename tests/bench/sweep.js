// The columns of the synthetic sweep, which the peers must be told.
export const KEYS = ['host', 'hardware', 'rev', 'impl', 'dtype', 'm', 'k', 'n']
export const METRICS = ['latency_us', 'tflops', 'bandwidth_gbps', 'peak_mem_mb']
