#include "core/host/Persist.h"

#include "core/base/Log.h"

namespace td {

using namespace std::chrono_literals;

Result<> persist(const Context &context, const Attempt &attempt,
                 std::optional<Milliseconds> patience)
{
    constexpr Milliseconds kShortestPause = 250ms;
    constexpr Milliseconds kLongestPause = 8s;
    std::optional<Milliseconds> pause;
    Clock::time_point lostAt;
    for (;;) {
        Result<> result = attempt([&] { pause = kShortestPause; });
        if (pause == kShortestPause)
            lostAt = Clock::now();
        if (result || !pause || (patience && Clock::now() - lostAt > *patience))
            return result;
        // Background work waits for the user to log in elsewhere. That costs the server nothing,
        // since a host repeats a failed login only for work that can ask.
        const bool awaitsUser = !context.prompter && needsLogin(result.error());
        if (!mayPass(result.error()) && !awaitsUser)
            return result;
        qCInfo(workLog).noquote() << "Trying again after:" << result.error().message;
        context.report->interrupted(result.error());
        TD_CHECK(sleepFor(*pause, context.stop));
        pause = std::min(*pause * 2, kLongestPause);
    }
}

} // namespace td
