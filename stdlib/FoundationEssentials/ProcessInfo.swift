// What programs ask of their process to time themselves and to divide their work.

import Swift

final class ProcessInfo {
    static let processInfo = ProcessInfo()

    var systemUptime: Double { Double(_nanosecondsNow) / 1e9 }
    var processorCount: Int { 1 }
    var activeProcessorCount: Int { 1 }
}
