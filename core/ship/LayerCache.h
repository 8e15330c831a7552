#pragma once

#include "core/machine/Machine.h"
#include "core/ship/TargetState.h"

namespace td {

/// The layers that this account has sent to a server, as plain tars, which Docker does not keep.
/// A transfer resumes from them, and the next version of a layer is built from them.
///
/// A file is `DIGEST.part` while it arrives, `DIGEST.new` until Docker has loaded it, and then
/// `DIGEST`. There are no locks: the name fixes the contents, so two ships write the same bytes to
/// the same places, and a ship that finds a file gone or damaged goes on without it.
class LayerCache
{
public:
    static constexpr qint64 kCapacity = 4'000'000'000;

    static Result<LayerCache> of(Machine &server, const Context &context);

    [[nodiscard]] const QString &folder() const { return m_folder; }

    /// Takes the layer's Recipe, which may skip up to `resumeAt` bytes.
    Result<std::unique_ptr<Process>> startReceiving(const QString &layer, qint64 resumeAt,
                                                    Codec codec, const Context &context) const;
    /// After a load: keeps the newest layers up to `capacity`, beginning with the last of `loaded`.
    Result<> settle(const QStringList &loaded, const QStringList &superseded, qint64 capacity,
                    const Context &context) const;
    /// Of what interrupted ships have left, keeps the newest up to `capacity`, for three days.
    Result<> trimUnfinished(const QStringList &spared, qint64 capacity,
                            const Context &context) const;
    /// Deletes the layers whose contents do not match their names.
    Result<> audit(const Context &context) const;
    Result<> discardPart(const QString &layer, const Context &context) const;
    Result<qint64> size(const Context &context) const;
    Result<> clear(const Context &context) const;

private:
    LayerCache(Host &host, QString folder) : m_host(&host), m_folder(std::move(folder)) {}

    /// Runs the script in the folder, if that exists.
    Result<QByteArray> run(const char *action, const QStringList &parameters,
                           const Context &context) const;

    Host *m_host;
    QString m_folder;
};

} // namespace td
