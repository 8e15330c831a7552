"""Fits a line with Lightning. Hydra makes the model from its config, and names the results' folder."""

import hydra
import lightning
import torch


@hydra.main(version_base="1.3", config_path="../configs", config_name="train")
def main(cfg):
    trainer = lightning.Trainer(**cfg.trainer)
    trainer.fit(hydra.utils.instantiate(cfg.model), torch.utils.data.DataLoader(torch.rand(64, 1), batch_size=8))


if __name__ == "__main__":
    main()
