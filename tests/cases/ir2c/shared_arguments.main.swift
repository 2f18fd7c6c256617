import _Differentiation

@main struct Main {
    static func main() {
        let a = [2.0, 3.0]

        print(gradient(at: a, a, of: pair))
        print(gradient(at: a) { half($0, a) })
        print(gradient(at: Array(repeating: a, count: 3), of: grid))
        print(pullback(at: a, a, of: first)([5, 7]))
    }
}
