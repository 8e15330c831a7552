#include "core/frameworks/DatasetCache.h"

namespace td {
namespace {

constexpr int kNoCacheServer = 127;

} // namespace

Result<> checkDatasetCache(const Runtime &runtime, const Image &image, const Context &context)
{
    const Command check = Command::script(Script::load("dataset-cache"), {"check"});
    const auto exit = runtime.probeOnce(image, commandInImage(image, check), context);
    TD_CHECK(context.checkStop());
    // Any other failure says nothing about the cache, and the launch will report it better.
    if (!exit || !*exit || (*exit)->code != kNoCacheServer)
        return {};
    return Error{ErrorCode::NotFound,
                 Tr::tr("The project asks for MindSpore's dataset cache, but the image has neither "
                        "cache_admin nor dataset-cache."),
                 Tr::tr("Install a MindSpore that has one in the Dockerfile, or switch the "
                        "project's dataset cache off.")};
}

} // namespace td
