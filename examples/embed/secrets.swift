// Input for taint.c. secrets.sil is `irswift secrets.swift | irfmt --strip-comments`.
func password() -> Int { 1234 }

func send(_ number: Int) {}

func report(_ number: Int) {
    send(number)  // tainted by its caller
}

func fill(_ slot: inout Int) {
    slot = password()
}

func logIn(user: Int, isCareless: Bool) {
    var token = user
    fill(&token)
    send(user)
    report(isCareless ? token : user)
    send(password())  // tainted
}
