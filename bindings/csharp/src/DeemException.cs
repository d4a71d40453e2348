#nullable enable
using System;
using System.Collections.Generic;
using Deem.Interop;

namespace Deem
{
    /// <summary>deem refused a call. Unless its documentation says otherwise, the call changed nothing.</summary>
    public sealed class DeemException : Exception
    {
        internal DeemException(ErrorCode code, string message, IReadOnlyList<Fault>? faults = null) : base(message)
        {
            Code = code;
            Faults = faults ?? Array.Empty<Fault>();
        }

        /// <summary>The kind of error.</summary>
        public ErrorCode Code { get; }

        /// <summary>After a load, what is wrong with the model, up to 100 faults. Otherwise it is empty.</summary>
        public IReadOnlyList<Fault> Faults { get; }
    }

    /// <summary>A fault or a warning, at its place in a model.</summary>
    public sealed class Fault
    {
        internal unsafe Fault(deem_fault* fault)
        {
            File = Utf8.Decode(fault->file);
            Line = (int)fault->line;
            Column = (int)fault->column;
            Message = Utf8.Decode(fault->message);
        }

        /// <summary>The file, or the name under which the text was loaded.</summary>
        public string File { get; }

        /// <summary>The line, from 1; 0 if it concerns the whole file.</summary>
        public int Line { get; }

        /// <summary>The column, from 1, in characters.</summary>
        public int Column { get; }

        /// <summary>The cause and a mend, without the place.</summary>
        public string Message { get; }

        /// <summary>The place and the message, as a compiler would write them.</summary>
        public override string ToString() => Line == 0 ? $"{File}: {Message}" : $"{File}:{Line}:{Column}: {Message}";
    }
}
