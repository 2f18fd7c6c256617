// What @Observable expands to. Nothing in the model can observe, so there is nobody to tell.

import Swift

protocol Observable {}

/// Public, so that it is resilient and passed indirectly, as Swift's is.
public struct ObservationRegistrar {
    func access<Subject: Observable, Member>(_: Subject, keyPath: KeyPath<Subject, Member>) {}
    func willSet<Subject: Observable, Member>(_: Subject, keyPath: KeyPath<Subject, Member>) {}
    func didSet<Subject: Observable, Member>(_: Subject, keyPath: KeyPath<Subject, Member>) {}

    func withMutation<Subject: Observable, Member, T>(
        of _: Subject, keyPath: KeyPath<Subject, Member>, _ mutation: () throws -> T
    ) rethrows -> T { try mutation() }
}
