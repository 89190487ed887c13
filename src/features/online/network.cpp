// The only file that includes Asio. It uses no thread: the view sleeps on the sockets' descriptors,
// and serve() then lets Asio run the handlers that are ready.
#include "features/online/network.hpp"

#include <algorithm>
#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/read_until.hpp>
#include <asio/ssl.hpp>
#include <asio/write.hpp>
#include <cstring>
#include <deque>
#include <functional>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "textui/text.hpp"

namespace connect4::online {
namespace {

using asio::ip::tcp;
using std::chrono::milliseconds;
using Kind = Network::Report::Kind;

/// Where an SSL_CTX keeps its pointer to the key. Asio has the usual slot.
int keySlot() {
    static const int SLOT = SSL_CTX_get_ex_new_index(0, nullptr, nullptr, nullptr, nullptr);
    return SLOT;
}

unsigned giveKey(SSL* ssl, const char* /*identity*/, unsigned char* out, unsigned room) {
    const auto* key = static_cast<const Key*>(SSL_CTX_get_ex_data(SSL_get_SSL_CTX(ssl), keySlot()));
    if (room < key->size()) return 0;
    std::ranges::copy(*key, out);
    return static_cast<unsigned>(key->size());
}

unsigned giveNameAndKey(SSL* ssl, const char* /*hint*/, char* name, unsigned nameRoom,
                        unsigned char* out, unsigned room) {
    std::strncpy(name, "connect4", nameRoom);
    return giveKey(ssl, name, out, room);
}

/// OpenSSL adds an ephemeral key exchange to a pre-shared key unless it is told not to. So even
/// someone who learns the code later cannot read a recording.
asio::ssl::context tlsWith(Key& key) {
    asio::ssl::context tls(asio::ssl::context::tlsv13);
    SSL_CTX* native = tls.native_handle();
    // A key from these callbacks works only with the suites that use SHA-256.
    SSL_CTX_set_ciphersuites(native, "TLS_CHACHA20_POLY1305_SHA256:TLS_AES_128_GCM_SHA256");
    SSL_CTX_set_psk_server_callback(native, giveKey);
    SSL_CTX_set_psk_client_callback(native, giveNameAndKey);
    SSL_CTX_set_ex_data(native, keySlot(), &key);
    // The host has no certificate and issues no ticket, so only the key lets a guest in.
    SSL_CTX_set_num_tickets(native, 0);
    return tls;
}

// NOLINTBEGIN(bugprone-unused-return-value): Asio returns the error that it has also stored

/// One TCP connection, from its handshake to its end. Its handlers keep it alive.
class LineSocket : public std::enable_shared_from_this<LineSocket> {
public:
    enum class State : std::uint8_t { CONNECTING, HANDSHAKING, OPEN, CLOSED };

    LineSocket(tcp::socket socket, asio::ssl::context& tls) : stream_(std::move(socket), tls) {}

    State state = State::CONNECTING;
    /// Why it closed.
    std::error_code error;
    /// The first line of a guest with release 1.
    std::string oldHello;

    void connect(const tcp::resolver::results_type& addresses) {
        // No certificate is trusted, so a host cannot show one in place of the key.
        stream_.set_verify_mode(asio::ssl::verify_peer);
        asio::async_connect(tcpSocket(), addresses, then([this] {
                                state = State::HANDSHAKING;
                                handshake(asio::ssl::stream_base::client);
                            }));
    }

    /// Release 1 begins with the word "connect4", and TLS never begins with a letter.
    void accept() {
        state = State::HANDSHAKING;
        tcpSocket().async_receive(
            asio::buffer(&firstByte_, 1), tcp::socket::message_peek, then([this] {
                firstByte_ == 'c' ? refuseOldGuest() : handshake(asio::ssl::stream_base::server);
            }));
    }

    bool hasLine() const { return hasLine_; }

    /// The next line is read only after this, so a flood cannot fill the memory.
    std::string takeLine() {
        const std::size_t end = input_.find('\n');
        std::string line = input_.substr(0, end);
        input_.erase(0, end + 1);
        hasLine_ = false;
        readLine();
        return line;
    }

    void send(const std::string& text) {
        constexpr std::size_t MAX_UNSENT = 1 << 18;
        unsent_ += text;
        unsent_.size() > MAX_UNSENT ? close() : writeNext();
    }

    /// Closing with input unread would reset the connection, and might lose the last lines.
    void finishSending() {
        finishing_ = true;
        writeNext();
    }

    void close(std::error_code cause = {}) {
        if (std::exchange(state, State::CLOSED) == State::CLOSED) return;
        error = cause;
        tcpSocket().close(cause);
    }

    void addTo(PollSet& set) {
        if (hasLine_ || state == State::CLOSED) return set.within({});
        const bool writes = state == State::CONNECTING || !sending_.empty();
        const auto events = static_cast<short>(writes ? POLLIN | POLLOUT : POLLIN);
        set.descriptors.push_back({tcpSocket().native_handle(), events, 0});
    }

private:
    tcp::socket& tcpSocket() { return stream_.next_layer(); }

    /// The handler of an operation. It closes the socket after an error, and otherwise goes on.
    struct Handler {
        std::shared_ptr<LineSocket> socket;
        std::function<void()> next;

        void operator()(std::error_code failure, const auto&... /*result*/) const {
            failure || socket->state == State::CLOSED ? socket->close(failure) : next();
        }
    };

    Handler then(std::function<void()> next) { return {shared_from_this(), std::move(next)}; }

    void handshake(asio::ssl::stream_base::handshake_type side) {
        std::error_code ignored;
        tcpSocket().set_option(tcp::no_delay(true), ignored);
        stream_.async_handshake(side, then([this] {
                                    state = State::OPEN;
                                    readLine();
                                }));
    }

    void refuseOldGuest() {
        asio::async_read_until(tcpSocket(), inputBuffer(), '\n', then([this] {
                                   oldHello = input_;
                                   const std::string_view refusal = "refused version\n";
                                   tcpSocket().send(asio::buffer(refusal), 0, error);
                                   close();
                               }));
    }

    asio::dynamic_string_buffer<char, std::char_traits<char>, std::allocator<char>> inputBuffer() {
        return asio::dynamic_buffer(input_, Network::LONGEST_LINE + 1);
    }

    void readLine() {
        asio::async_read_until(stream_, inputBuffer(), '\n', then([this] { hasLine_ = true; }));
    }

    /// A failure is left for the reading side to find, since there may still be lines to read.
    void writeNext() {
        if (!sending_.empty() || state != State::OPEN) return;
        if (unsent_.empty()) {
            std::error_code ignored;
            if (finishing_) tcpSocket().shutdown(tcp::socket::shutdown_send, ignored);
            return;
        }
        std::swap(sending_, unsent_);
        asio::async_write(stream_, asio::buffer(sending_),
                          [self = shared_from_this()](std::error_code, std::size_t) {
                              self->sending_.clear();
                              self->writeNext();
                          });
    }

    asio::ssl::stream<tcp::socket> stream_;
    char firstByte_ = 0;
    std::string input_;
    bool hasLine_ = false;
    std::string sending_;
    std::string unsent_;
    bool finishing_ = false;
};

// NOLINTEND(bugprone-unused-return-value)

using State = LineSocket::State;

/// What the host and the guest share: the open connection.
class AsioNetwork : public Network {
public:
    AsioNetwork(Endpoint where, const Key& key) : endpoint_(std::move(where)), key_(key) {}

    const Endpoint& endpoint() const final { return endpoint_; }
    void setKey(const Key& key) final { key_ = key; }
    bool isOpen() const final { return open_ != nullptr; }

    PollSet pollSet(Time now) const final {
        PollSet set;
        if (open_) open_->addTo(set);
        addOpeningTo(set, now);
        return set;
    }

    std::optional<Report> serve(Time now) final {
        runHandlers();
        std::optional<Report> report = serveOpening(now);
        if (!report && open_ && open_->hasLine()) {
            report = Report{Kind::LINE, open_->takeLine()};
        } else if (!report && open_ && open_->state == State::CLOSED) {
            open_.reset();
            report = Report{Kind::CLOSED};
        }
        runHandlers();
        return report;
    }

    void send(const std::string& text) final {
        if (open_) open_->send(text);
        runHandlers();
    }

    void hangUp() final {
        if (!open_) return;
        if (previous_) previous_->close();
        previous_ = std::exchange(open_, nullptr);
        previous_->finishSending();
        runHandlers();
    }

protected:
    /// The part of pollSet() and of serve() that opens connections.
    virtual void addOpeningTo(PollSet& set, Time now) const = 0;
    virtual std::optional<Report> serveOpening(Time now) = 0;

    /// Makes this the open connection. The one before may have died without any sign.
    Report adopt(std::shared_ptr<LineSocket> socket) {
        send("refused replaced\n");
        hangUp();
        open_ = std::move(socket);
        return {Kind::OPENED};
    }

    std::shared_ptr<LineSocket> wrap(tcp::socket socket) {
        return std::make_shared<LineSocket>(std::move(socket), tls_);
    }

    tcp::resolver::results_type resolve() {
        std::error_code error;
        auto addresses = tcp::resolver(io).resolve(endpoint_.host, std::to_string(endpoint_.port),
                                                   tcp::resolver::numeric_service, error);
        if (!error) return addresses;
        throw std::runtime_error("cannot find " + inQuotes(endpoint_.host) + ": " +
                                 error.message());
    }

    void setPort(int port) { endpoint_.port = port; }

    asio::io_context io;

private:
    void runHandlers() {
        io.restart();
        io.poll();
    }

    Endpoint endpoint_;
    Key key_;
    asio::ssl::context tls_ = tlsWith(key_);
    std::shared_ptr<LineSocket> open_;
    /// It stays until its last lines have had time to arrive.
    std::shared_ptr<LineSocket> previous_;
};

/// The host's side. Nobody is locked out for a wrong key, since through a tunnel the friend has the
/// same address as any stranger.
class Listener final : public AsioNetwork {
public:
    Listener(const Endpoint& where, const Key& key) : AsioNetwork(where, key) {
        const tcp::endpoint address = resolve().begin()->endpoint();
        try {
            acceptor_.open(address.protocol());
            // So that a host that was killed gets its port back at once.
            acceptor_.set_option(tcp::acceptor::reuse_address(true));
            acceptor_.bind(address);
            acceptor_.listen(2 * MAX_STRANGERS);
            acceptor_.non_blocking(true);
        } catch (const std::system_error& error) {
            throw std::system_error(error.code().value(), std::generic_category(),
                                    "cannot listen on " + printable(where.toString(), 100));
        }
        descriptor_ = acceptor_.native_handle();
        setPort(acceptor_.local_endpoint().port());
    }

private:
    void addOpeningTo(PollSet& set, Time now) const override {
        if (now < accepting_.due()) {
            wakeBy(set, accepting_.due(), now);
        } else {
            set.descriptors.push_back({descriptor_, POLLIN, 0});
        }
        for (const auto& stranger : strangers_) {
            stranger->state == State::OPEN ? set.within({}) : stranger->addTo(set);
        }
    }

    std::optional<Report> serveOpening(Time now) override {
        const auto done = std::ranges::find_if(
            strangers_, [](const auto& one) { return one->state != State::HANDSHAKING; });
        if (done != strangers_.end()) {
            const std::shared_ptr<LineSocket> socket = std::move(*done);
            strangers_.erase(done);
            if (socket->state == State::OPEN) return adopt(socket);
            if (!socket->oldHello.empty()) return Report{Kind::OLD_GUEST, socket->oldHello};
        } else if (isReadable(descriptor_) && accepting_.admits(now)) {
            acceptOne();
        }
        return std::nullopt;
    }

    void acceptOne() {
        std::error_code error;
        tcp::socket socket = acceptor_.accept(error);
        if (error) return;
        if (strangers_.size() == MAX_STRANGERS) {
            strangers_.front()->close();
            strangers_.pop_front();
        }
        strangers_.push_back(wrap(std::move(socket)));
        strangers_.back()->accept();
    }

    tcp::acceptor acceptor_{io};
    int descriptor_ = -1;
    /// In order of arrival.
    std::deque<std::shared_ptr<LineSocket>> strangers_;
    /// Each connection is one guess at the key. It also gives a handshake time to finish before
    /// later arrivals can push it out.
    RateLimit accepting_{5, milliseconds(250)};
};

/// The guest's side. It calls again after each failure, with a pause that grows.
class Connector final : public AsioNetwork {
public:
    using AsioNetwork::AsioNetwork;

private:
    static constexpr milliseconds TIME_TO_ANSWER{10000};
    static constexpr milliseconds FIRST_PAUSE{100};
    static constexpr milliseconds LONGEST_PAUSE{2000};

    void addOpeningTo(PollSet& set, Time now) const override {
        if (call_) call_->state == State::OPEN ? set.within({}) : call_->addTo(set);
        if (!isOpen()) wakeBy(set, due_, now);
    }

    std::optional<Report> serveOpening(Time now) override {
        if (!call_) {
            if (isOpen() || now < due_) return std::nullopt;
            call_ = wrap(tcp::socket(io));
            call_->connect(addresses_);
            due_ = now + TIME_TO_ANSWER;
        }
        if (call_->state == State::OPEN) {
            pause_ = FIRST_PAUSE;
            due_ = now + pause_;
            return adopt(std::exchange(call_, nullptr));
        }
        if (now >= due_) call_->close(asio::error::timed_out);
        if (call_->state != State::CLOSED) return std::nullopt;
        due_ = now + pause_;
        pause_ = std::min(2 * pause_, LONGEST_PAUSE);
        return reportOf(std::exchange(call_, nullptr)->error);
    }

    static Report reportOf(std::error_code error) {
        if (error.category() == asio::error::get_system_category()) {
            return {Kind::UNREACHABLE, error.message()};
        }
        // A tunnel accepts the call even when the host behind it is down, and then hangs up.
        if (error.category() != asio::error::get_ssl_category()) {
            return {Kind::UNREACHABLE, "no game answers there"};
        }
        const int reason = ERR_GET_REASON(static_cast<unsigned long>(error.value()));
        if (reason == SSL_R_WRONG_VERSION_NUMBER) {
            return {
                Kind::REJECTED,
                "the answer is not encrypted; if your friend has connect4 1, they must upgrade"};
        }
        // Which of these a host sends depends on its version of OpenSSL.
        const bool isWrongKey = reason == SSL_R_SSLV3_ALERT_ILLEGAL_PARAMETER ||
                                reason == SSL_R_TLSV1_ALERT_DECRYPT_ERROR;
        return {Kind::REJECTED,
                isWrongKey ? "the code is wrong" : "no secure connection: " + error.message()};
    }

    tcp::resolver::results_type addresses_ = resolve();
    std::shared_ptr<LineSocket> call_;
    /// When the call in progress times out, or else when the next one is made.
    Time due_{};
    milliseconds pause_ = FIRST_PAUSE;
};

}  // namespace

std::unique_ptr<Network> Network::listen(const Endpoint& where, const Key& key) {
    return std::make_unique<Listener>(where, key);
}

std::unique_ptr<Network> Network::connect(const Endpoint& where, const Key& key) {
    return std::make_unique<Connector>(where, key);
}

}  // namespace connect4::online
