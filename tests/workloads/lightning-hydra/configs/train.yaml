model: {_target_: line.Line, rate: 0.1}
trainer:
  max_epochs: 2
  log_every_n_steps: 1
  default_root_dir: ${hydra:runtime.output_dir}
hydra:
  run:
    dir: logs/${now:%Y-%m-%d}
