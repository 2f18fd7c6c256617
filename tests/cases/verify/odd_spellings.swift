import Distributed

// A method's signature leaves out the parameter that `some` stands for.
public protocol Sink { func take(_ items: some Sequence<Int>) }

open class Drain: Sink {
    open func take(_ items: some Sequence<Int>) {}
}

public func pour<T>(_ sink: any Sink, _ drain: Drain, _: T) {
    sink.take([1])
    drain.take([2])
}

// An empty pack is written `Row<>`.
public struct Row<each Cell> { var cells: (repeat each Cell) }

func row<each Cell>(_ cells: repeat each Cell) -> Row<repeat each Cell> {
    Row(cells: (repeat each cells))
}

public func empty() { row().cells }

// The box of a weak capture is inferred to be immutable.
@MainActor public final class Screen {
    func draw() {}
    public func later() { Task { [weak self] in self?.draw() } }
}

// The thunk has the metatype `Error.Type`.
public distributed actor Worker {
    public typealias ActorSystem = LocalTestingDistributedActorSystem
    public distributed func work() throws {}
}

// Default values are printed as they are written.
public func scan(
    quote: Regex<Substring> = /["{]\//, open: Regex<Substring> = #/[("]/#,
    raw: String = ##"a"#{"##, divide: (Int, Int) -> Int = (/), half: Int = 1 / 2,
    lines: String = #"""
    "# (
    """#
) {}
