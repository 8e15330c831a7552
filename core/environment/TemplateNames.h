#pragma once

#include "core/base/EnumNames.h"

namespace td {

enum class ImageTemplate {
    PyTorch,
    PyTorchNgc,
    TensorFlow,
    Jax,
    Python,
    Uv,
    Conda,
    YoloV5,
    MindSpore2,
    MindSporeCuda10,
    MindSporeCuda11,
    MindSporeDevel,
    MindSporeRuntime,
};
constexpr EnumNames<ImageTemplate, 13> kImageTemplateNames{
    {"pytorch", "pytorch-ngc", "tensorflow", "jax", "python", "uv", "conda", "yolov5", "mindspore2",
     "mindspore-cuda10.1", "mindspore-cuda11.1", "mindspore-devel", "mindspore-runtime"}};

QString templateTitle(ImageTemplate which);

constexpr bool isForMindSpore(ImageTemplate which)
{
    return which >= ImageTemplate::MindSpore2;
}

} // namespace td
