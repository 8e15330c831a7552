#include "ui/terminal/OutputParser.h"

#include <QString>

#include <bit>

namespace td::ui::terminal {
namespace {

// libvterm writes past its array of 16 parameters, and reads one beyond the last.
constexpr int kMaxParameters = 15;
constexpr int kMaxValue = 9999;

constexpr char kBell = 0x07;
constexpr char kCancel = 0x18;
constexpr char kSubstitute = 0x1a;
constexpr char kEscape = 0x1b;

/// How many bytes at the end begin a character that is not complete yet.
qsizetype unfinishedSize(const QByteArray &bytes)
{
    for (qsizetype size = 1; size <= std::min<qsizetype>(3, bytes.size()); ++size) {
        const int needed = std::countl_one(quint8(bytes.at(bytes.size() - size)));
        if (needed != 1)
            return needed > size && needed <= 4 ? size : 0;
    }
    return 0;
}

} // namespace

QByteArray Sequence::toBytes() const
{
    QByteArray bytes = "\x1b[";
    if (leader != 0)
        bytes += leader;
    for (const Parameter &parameter : parameters) {
        if (&parameter != &parameters.first())
            bytes += parameter.separator;
        if (parameter.value != kMissing)
            bytes += QByteArray::number(parameter.value);
    }
    if (intermediate != 0)
        bytes += intermediate;
    return bytes + command;
}

void OutputParser::parse(const QByteArray &bytes, Handler &handler)
{
    QByteArray whole = m_unfinished + bytes;
    m_unfinished = whole.last(unfinishedSize(whole));
    whole.chop(m_unfinished.size());
    const QList<uint> characters = QString::fromUtf8(QByteArrayView(whole)).toUcs4();
    for (const char32_t character : characters)
        take(character, handler);
}

void OutputParser::take(char32_t character, Handler &handler)
{
    // DEL and the C1 controls would move libvterm's cursor backwards, off the screen.
    if (character >= 0x7f && character < 0xa0)
        return;
    if (character == kEscape) {
        m_state = State::Escape;
        m_sequence = {};
        m_isMalformed = false;
    } else if (character == kCancel || character == kSubstitute) {
        m_state = State::Text;
    } else if (m_state == State::String) {
        if (character == kBell)
            m_state = State::Text;
    } else if (character < U' ') {
        handler.control(char(character));
    } else if (m_state == State::Text || character > 0x7f) {
        m_state = State::Text;
        handler.print(character);
    } else if (character < U'0') {
        m_isMalformed |= m_sequence.intermediate != 0;
        m_sequence.intermediate = char(character);
    } else if (m_state == State::Escape) {
        takeInEscape(char(character), handler);
    } else {
        takeInSequence(char(character), handler);
    }
}

void OutputParser::takeInEscape(char character, Handler &handler)
{
    const bool isBare = m_sequence.intermediate == 0;
    if (isBare && character == '[') {
        m_state = State::Sequence;
    } else if (isBare && QByteArrayView("]PX^_k").contains(character)) {
        m_state = State::String;
    } else {
        m_state = State::Text;
        if (!m_isMalformed)
            handler.escape(m_sequence.intermediate, character);
    }
}

void OutputParser::takeInSequence(char character, Handler &handler)
{
    QList<Sequence::Parameter> &parameters = m_sequence.parameters;
    int &value = parameters.last().value;
    if (character >= '@') {
        m_state = State::Text;
        m_sequence.command = character;
        if (!m_isMalformed)
            handler.sequence(m_sequence);
    } else if (character <= '9') {
        value = std::min(std::max(value, 0) * 10 + (character - '0'), kMaxValue);
    } else if (character > ';') {
        m_isMalformed |= m_sequence.leader != 0 || parameters.size() > 1 || value >= 0;
        m_sequence.leader = character;
    } else if (parameters.size() < kMaxParameters) {
        parameters.append(Sequence::Parameter{.separator = character});
    } else {
        m_isMalformed = true;
    }
}

} // namespace td::ui::terminal
