"""How the multimodal model is fitted. `PAPER` undoes each departure from the paper."""

from pydantic import BaseModel, ConfigDict, Field


class MultimodalSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    dimensions: int = Field(default=20, ge=2, le=512, description="Of each modality")
    context: float = Field(default=0.1, gt=0, description="C; below 1, a share of the market")
    standardise: bool = Field(default=True, description="Compare returns in units of volatility")
    exact_softmax_up_to: int = Field(default=0, ge=0, le=5000, description="Companies")
    returns_epochs: int = Field(default=3, ge=1)
    news_epochs: int = Field(default=20, ge=1)
    returns_rate: float = Field(default=0.15, gt=0)
    news_rate: float = Field(default=0.03, gt=0)

    def context_size(self, n_companies: int) -> int:
        return max(1, round(self.context if self.context >= 1 else self.context * n_companies))


PAPER = MultimodalSettings(context=3, standardise=False, exact_softmax_up_to=2000)
