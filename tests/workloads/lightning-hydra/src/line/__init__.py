import lightning
import torch


class Line(lightning.LightningModule):
    def __init__(self, rate):
        super().__init__()
        self.layer, self.rate = torch.nn.Linear(1, 1), rate

    def training_step(self, x):
        loss = torch.nn.functional.mse_loss(self.layer(x), 3 * x)
        self.log("loss", loss)
        return loss

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), lr=self.rate)
