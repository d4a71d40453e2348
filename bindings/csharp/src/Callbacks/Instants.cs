#nullable enable
using System;
using Deem.Interop;

namespace Deem.Callbacks
{
    /// <summary>The thunk of instant leaves.</summary>
    internal static unsafe class Instants
    {
        public static readonly IntPtr RunAddress = Thunk.Address<QuestionThunk>(Run);

        [MonoPInvokeCallback(typeof(QuestionThunk))]
        private static byte Run(deem_call* call)
        {
            Reasoner reasoner = Entry.Current!;
            try
            {
                return reasoner.Instants[(int)call->user](reasoner.Lend(call, onlyReads: false)) ? (byte)1 : (byte)0;
            }
            catch (Exception exception)
            {
                reasoner.Keep(exception);
                return 0;
            }
        }
    }
}
