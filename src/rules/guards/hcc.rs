//! Says where code for the retired hcc compiler is updated.

use crate::names::torch::Files;
use crate::semantic::Model;

/// PyTorch's hipify does so only in the third-party files that it lists.
pub fn is_updated(model: &Model) -> bool {
    model.options.guards || model.program.torch_files.is_none_or(|files| files == Files::ThirdParty)
}
