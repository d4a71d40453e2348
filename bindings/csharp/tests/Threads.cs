using System;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Deem.Tests
{
    internal static class Threads
    {
        /// <summary>Runs it on a new thread, waits, and raises here what it threw.</summary>
        public static void RunOnAnother(Action action)
        {
            ExceptionDispatchInfo? thrown = null;
            var thread = new Thread(() =>
            {
                try
                {
                    action();
                }
                catch (Exception exception)
                {
                    thrown = ExceptionDispatchInfo.Capture(exception);
                }
            });
            thread.Start();
            thread.Join();
            thrown?.Throw();
        }
    }
}
