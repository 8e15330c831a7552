#pragma once

#include <QByteArray>
#include <QList>

namespace td::ui::terminal {

/// A control sequence (CSI) whose parameters are few and small enough for libvterm.
struct Sequence
{
    static constexpr int kMissing = -1;

    struct Parameter
    {
        int value = kMissing;
        char separator = ';'; ///< What came before it.
    };

    char leader = 0;
    QList<Parameter> parameters{Parameter{}}; ///< Never empty.
    char intermediate = 0;
    char command = 0;

    [[nodiscard]] QByteArray toBytes() const;
};

/// Cuts untrusted output into whole, valid pieces, however it arrives. It drops whatever is
/// malformed, and every string sequence: those carry titles and clipboard contents.
class OutputParser
{
public:
    class Handler
    {
    public:
        virtual ~Handler() = default;
        virtual void print(char32_t character) = 0;
        virtual void control(char code) = 0;
        virtual void escape(char intermediate, char command) = 0;
        virtual void sequence(const Sequence &sequence) = 0;
    };

    void parse(const QByteArray &bytes, Handler &handler);

private:
    enum class State { Text, Escape, Sequence, String };

    void take(char32_t character, Handler &handler);
    void takeInEscape(char character, Handler &handler);
    void takeInSequence(char character, Handler &handler);

    QByteArray m_unfinished; ///< The start of a UTF-8 character.
    State m_state = State::Text;
    Sequence m_sequence;
    bool m_isMalformed = false;
};

} // namespace td::ui::terminal
